package io.millrace.predict;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import java.util.List;
import java.util.Set;

/** Says why a job does not keep up even at the best parallelism. */
public final class Shortfall {
  private static final double HOT = 0.05;

  private Shortfall() {}

  /**
   * The bottleneck, what holds it and what the job can take, in two sentences.
   *
   * @param pinned the operators that the user has pinned
   */
  public static String explain(Network network, Parallelism best, Set<OperatorId> pinned) {
    Prediction prediction = network.predict(best);
    OperatorId id = prediction.bottleneck();
    return "No parallelism keeps up with %s: %s %s. The job can take about %s."
        .formatted(
            prediction.rate(),
            network.model().graph().handle(id),
            pinned.contains(id) ? "is pinned with --pin" : cause(network, id, best.get(id)),
            prediction.capacity());
  }

  private static String cause(Network network, OperatorId id, int subtasks) {
    JobModel job = network.model();
    JobGraph graph = job.graph();
    OperatorModel model = job.operator(id);
    List<Operator> group =
        graph.forwardGroups().stream()
            .filter(it -> it.contains(graph.operator(id)))
            .findFirst()
            .orElseThrow();
    int most = job.usefulSubtasks(group);
    if (model.ceiling().isPresent()) {
      return "got no faster than %s with more subtasks, so something outside the job caps it"
          .formatted(model.ceiling().get().rate());
    } else if (network.station(id).isShortOfCores(Math.min(subtasks + 1, most))) {
      return "computes, and needs more cores than the cluster has";
    } else if (model.skew().hot() > HOT) {
      return "is skewed: one key or partition carries %s of its load"
          .formatted(Units.percent(model.skew().hot()));
    } else if (group.stream().anyMatch(it -> job.units(it) == 1)) {
      return "gets all its records in one subtask";
    } else if (group.stream().allMatch(it -> most < it.maxParallelism())) {
      return "can use no more subtasks than the source's " + Units.count(most, "partition");
    }
    return "is held to a maximum parallelism of " + most;
  }
}
