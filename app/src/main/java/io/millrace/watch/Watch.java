package io.millrace.watch;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.FlinkCluster.Listed;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows the jobs of one cluster as they come and go, and keeps a loop going for each. */
final class Watch {
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final Duration LONGEST_UNLISTED = Duration.ofSeconds(5);

  private final Watched watched;
  private final Fleet fleet;
  private final Map<JobKey, JobLoop> loops = Collections.synchronizedMap(new LinkedHashMap<>());
  private final Repeater listing;
  private boolean missed;
  private Optional<List<Listed>> listed = Optional.empty();
  private long listedAt;

  Watch(Watched watched, Fleet fleet) {
    this.watched = watched;
    this.fleet = fleet;
    listing = new Repeater("millrace-cluster", this::list, () -> {});
  }

  List<JobKey> jobs() {
    return List.copyOf(loops.keySet());
  }

  Map<JobKey, JobGraph> graphs() {
    Map<JobKey, JobGraph> graphs = new LinkedHashMap<>();
    loops.forEach((key, loop) -> loop.graph().ifPresent(graph -> graphs.put(key, graph)));
    return graphs;
  }

  /** Lets all the loops wind down side by side. */
  void interrupt() {
    listing.close();
    loops.values().forEach(JobLoop::interrupt);
  }

  void stop() {
    interrupt();
    List.copyOf(loops.keySet()).forEach(this::end);
    beat(Pulse.State.ENDED);
  }

  /** A cluster that has never answered has no loop, and must show in monitoring all the same. */
  private void beat(Pulse.State state) {
    fleet.narrator().beat(new JobKey(watched.cluster().address().toString(), ""), state);
  }

  /** While the cluster does not answer, its jobs are taken to be still there. */
  private Duration list() {
    if (listed.isEmpty() || isListingDue()) {
      listedAt = System.nanoTime();
      listed = watched.cluster().jobs();
    }
    Optional<Map<JobKey, String>> jobs = listed.map(watched::keyed);
    if (jobs.isPresent()) {
      if (missed) {
        fleet.narrator().noted(watched.cluster().address() + " answers now.");
      }
      missed = false;
      follow(jobs.get());
    } else if (!missed && loops.isEmpty() && !Thread.currentThread().isInterrupted()) {
      Optional<String> problem = watched.cluster().problem();
      problem.ifPresent(it -> fleet.narrator().noted(it + " Millrace waits for it."));
      missed = problem.isPresent();
    }
    beat(missed ? Pulse.State.UNREACHABLE : Pulse.State.ENDED);
    return LOOK_EVERY;
  }

  /**
   * While all its jobs run, a cluster is listed twice between two of their polls. A job that comes
   * meanwhile has no metrics to show yet.
   */
  private boolean isListingDue() {
    Duration age = Duration.ofNanos(System.nanoTime() - listedAt).plus(LOOK_EVERY.dividedBy(2));
    return loops.isEmpty()
        || age.compareTo(LONGEST_UNLISTED) > 0
        || loops.values().stream().anyMatch(it -> it.calm().dividedBy(2).compareTo(age) < 0);
  }

  private void follow(Map<JobKey, String> jobs) {
    new LinkedHashMap<>(loops)
        .forEach(
            (key, loop) -> {
              if (!loop.id().equals(jobs.get(key))) {
                end(key);
                boolean renamed = jobs.containsValue(loop.id());
                fleet
                    .narrator()
                    .noted(
                        key,
                        renamed ? "The job goes on under another name." : "The job has ended.");
              }
            });
    jobs.forEach(
        (key, id) -> {
          if (!loops.containsKey(key) && fleet.selection().includes(key, id)) {
            loops.put(key, new JobLoop(key, id, watched, fleet));
          }
        });
  }

  private void end(JobKey key) {
    requireNonNull(loops.remove(key)).stop().ifPresent(it -> fleet.keepSummary(key, it));
  }
}
