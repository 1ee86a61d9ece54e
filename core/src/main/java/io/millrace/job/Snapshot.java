package io.millrace.job;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Everything observed of a running job at one moment. Rates come from an {@link Interval}. */
public record Snapshot(
    Instant at,
    Deployment deployment,
    JobGraph graph,
    Map<OperatorId, OperatorSample> operators,
    Checkpoints checkpoints,
    Cluster cluster) {

  public Snapshot {
    operators = Map.copyOf(operators);
  }

  public OperatorSample operator(OperatorId id) {
    return requireNonNull(operators.get(id));
  }

  /** An equal snapshot, which holds no graph of its own if that of another is equal. */
  public Snapshot sharingGraphWith(Snapshot other) {
    if (!graph.equals(other.graph)) {
      return this;
    }
    Map<OperatorId, OperatorSample> shared = new HashMap<>();
    other.graph.operators().forEach(it -> shared.put(it.id(), operator(it.id())));
    return new Snapshot(at, deployment, other.graph, shared, checkpoints, cluster);
  }

  public Parallelism parallelism() {
    return Parallelism.of(graph, id -> operator(id).subtasks().size());
  }

  public Parallelism requested() {
    return Parallelism.of(graph, id -> operator(id).requested());
  }

  /** Whether every subtask's record counts are known. */
  public boolean complete() {
    for (OperatorSample operator : operators.values()) {
      for (SubtaskSample subtask : operator.subtasks()) {
        if (!subtask.finished() && Double.isNaN(subtask.recordsIn() + subtask.recordsOut())) {
          return false;
        }
      }
    }
    return true;
  }

  /** The probe's 95th-percentile delay in seconds, at the slowest sink; NaN when it has none. */
  public double measuredDelay() {
    double slowest = Double.NaN;
    for (OperatorSample operator : operators.values()) {
      double delay = operator.probe().isPresent() ? operator.probe().get().delaySeconds() : slowest;
      slowest = Double.isNaN(slowest) || delay > slowest ? delay : slowest;
    }
    return slowest;
  }

  /** How often the deployment has restarted, for a failure or a rescale. */
  public int restarts() {
    return operators.values().stream()
        .flatMap(operator -> operator.subtasks().stream())
        .mapToInt(SubtaskSample::attempt)
        .max()
        .orElse(0);
  }
}
