package io.millrace.watch;

import io.millrace.error.BadInput;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.scale.loop.Orders;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks the jobs and operators that the user named, so that a misspelt pin cannot go unheeded. */
public final class Names {
  private static final int SUGGESTED = 20;

  private Names() {}

  /** Each operator that orders name must be in at least one of the jobs that they name it for. */
  public static void check(Map<JobKey, JobGraph> jobs, Function<JobKey, Orders> orders) {
    Map<String, List<JobGraph>> graphs = new LinkedHashMap<>();
    jobs.forEach(
        (job, graph) ->
            named(orders.apply(job))
                .forEach(name -> graphs.computeIfAbsent(name, it -> new ArrayList<>()).add(graph)));
    graphs.forEach(Names::require);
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

  static Stream<String> named(Orders orders) {
    return Stream.concat(orders.pin().stream(), orders.unpin().stream())
        .filter(name -> !name.equals(Orders.ALL));
  }

  static BadInput unknown(String what, String name, Stream<String> known) {
    return new BadInput(
        "There is no %s '%s'; choose from: %s."
            .formatted(what, name, String.join(", ", known.distinct().limit(SUGGESTED).toList())));
  }
}
