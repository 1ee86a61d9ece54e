package io.millrace.watch;

import io.millrace.error.BadInput;
import io.millrace.flink.FlinkCluster.Listed;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.scale.loop.Orders;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the jobs and operators that the user named, so that a misspelt pin cannot go unheeded. */
public final class Names {
  private static final int SUGGESTED = 20;

  private Names() {}

  /** Checks against the jobs that run now. With none running there is nothing to check against. */
  public static void check(List<Watched> clusters, Selection selection, Orders orders) {
    List<Listed> jobs = new ArrayList<>();
    List<JobGraph> graphs = new ArrayList<>();
    for (Watched watched : clusters) {
      for (Listed job : watched.cluster().jobs().orElse(List.of())) {
        jobs.add(job);
        if (selection.includes(job) && named(orders).findAny().isPresent()) {
          watched.cluster().job(job.id(), Optional.empty()).graph().ifPresent(graphs::add);
        }
      }
    }
    for (String name : selection.jobs()) {
      if (!jobs.isEmpty() && jobs.stream().noneMatch(new Selection(List.of(name))::includes)) {
        throw unknown("job", name, jobs.stream().map(Listed::name));
      }
    }
    if (!graphs.isEmpty()) {
      check(graphs, orders);
    }
  }

  /** Each operator named must be in at least one of the graphs. */
  public static void check(List<JobGraph> graphs, Orders orders) {
    named(orders).forEach(name -> require(name, graphs));
  }

  /** The operators of one job that a name stands for, of which there must be one. */
  public static List<Operator> operators(JobGraph graph, String name) {
    require(name, List.of(graph));
    return graph.find(name);
  }

  private static void require(String name, List<JobGraph> graphs) {
    if (graphs.stream().allMatch(graph -> graph.find(name).isEmpty())) {
      throw unknown(
          "operator",
          name,
          graphs.stream()
              .flatMap(graph -> graph.operators().stream().map(it -> graph.handle(it.id()))));
    }
  }

  private static Stream<String> named(Orders orders) {
    return Stream.concat(orders.pin().stream(), orders.unpin().stream())
        .filter(name -> !name.equals(Orders.ALL));
  }

  private static BadInput unknown(String what, String name, Stream<String> known) {
    return new BadInput(
        "There is no %s '%s'; choose from: %s."
            .formatted(what, name, String.join(", ", known.distinct().limit(SUGGESTED).toList())));
  }
}
