package io.millrace.watch;

import static io.millrace.error.Futures.await;
import static java.util.Objects.requireNonNull;

import io.millrace.error.BadInput;
import io.millrace.flink.FlinkJob;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Orders;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** A first look at some clusters, all at once, before anything is done to their jobs. */
public final class Survey {
  private final List<CompletableFuture<Look>> looks;

  /**
   * What one cluster showed.
   *
   * @param problem why it showed nothing, in a sentence with the remedy
   * @param jobs their ids
   */
  public record Look(Watched watched, Optional<String> problem, Map<JobKey, String> jobs) {
    public FlinkJob job(JobKey key) {
      return watched.job(key, requireNonNull(jobs.get(key)));
    }
  }

  public Survey(List<Watched> clusters) {
    looks =
        clusters.stream()
            .map(it -> CompletableFuture.supplyAsync(() -> look(it), Survey::aside))
            .toList();
  }

  /** Waits until one cluster has answered, and refuses to go on if none does. */
  public void awaitOne() {
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    Stream<CompletableFuture<Boolean>> noted =
        looks.stream()
            .map(it -> it.thenApply(look -> look.problem().isEmpty() && answered.complete(true)));
    await(
        CompletableFuture.anyOf(
            answered, CompletableFuture.allOf(noted.toArray(CompletableFuture<?>[]::new))));
    if (!answered.isDone() && !looks.isEmpty()) {
      throw new BadInput(String.join(" ", problems(await(all()))));
    }
  }

  /** Completes when each cluster has answered or has timed out. */
  public CompletableFuture<List<Look>> all() {
    return CompletableFuture.allOf(looks.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> looks.stream().map(CompletableFuture::join).toList());
  }

  public static List<String> problems(List<Look> looks) {
    return looks.stream().flatMap(look -> look.problem().stream()).toList();
  }

  public static Map<JobKey, String> jobs(List<Look> looks) {
    Map<JobKey, String> jobs = new LinkedHashMap<>();
    looks.forEach(look -> jobs.putAll(look.jobs()));
    return jobs;
  }

  /** Checks the jobs and operators that the user named. With no job there is nothing to go by. */
  public static void checkNames(
      List<Look> looks, Selection selection, Function<JobKey, Orders> orders) {
    Map<JobKey, JobGraph> graphs = new LinkedHashMap<>();
    for (Look look : looks) {
      look.jobs()
          .forEach(
              (key, id) -> {
                if (selection.includes(key, id)
                    && Names.named(orders.apply(key)).findAny().isPresent()) {
                  look.job(key).graph().ifPresent(graph -> graphs.put(key, graph));
                }
              });
    }
    if (!jobs(looks).isEmpty()) {
      selection.check(jobs(looks));
    }
    Names.check(graphs, orders);
  }

  /** Runs work on a thread that keeps no one waiting, not even for the end of the process. */
  public static void aside(Runnable work) {
    Thread thread = new Thread(work, "millrace-survey");
    thread.setDaemon(true);
    thread.start();
  }

  private static Look look(Watched watched) {
    Optional<String> problem = watched.cluster().problem();
    Optional<Map<JobKey, String>> jobs = problem.isEmpty() ? watched.jobs() : Optional.empty();
    String unlisted = watched.cluster().address() + " does not list its jobs; try again.";
    return new Look(
        watched,
        jobs.isEmpty() ? Optional.of(problem.orElse(unlisted)) : problem,
        jobs.orElse(Map.of()));
  }
}
