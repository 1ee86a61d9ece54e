package io.millrace.predict;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import java.time.Duration;
import java.util.List;

/**
 * The performance model of a job: what was learned of it, applied to the graph that now runs.
 *
 * @param snapshot the newest one, for the graph, the buffer time-out and the size of the state
 */
public record JobModel(Snapshot snapshot, Learned learned) {
  public JobGraph graph() {
    return snapshot.graph();
  }

  public OperatorModel operator(OperatorId id) {
    return learned.operators().getOrDefault(id, OperatorModel.UNKNOWN);
  }

  Correction correction() {
    return learned.correction().orElse(Correction.NONE);
  }

  /** How long a rescale would stop processing. */
  public Duration pause() {
    return learned.restart().forState(snapshot.checkpoints().stateBytes());
  }

  /** The cores that an input rate takes, if it keeps so many subtasks busy on average. */
  public double coresFor(double rate, double busySubtasks) {
    return correction().cores().coresFor(rate, busySubtasks);
  }

  /** The job under a demand, ready to be asked about any parallelism. */
  public Network under(Demand demand) {
    return new Network(this, demand);
  }

  public Prediction predict(Demand demand, Parallelism parallelism) {
    return under(demand).predict(parallelism);
  }

  /** The most subtasks that a forward group can use: no more readers than partitions. */
  public int usefulSubtasks(List<Operator> group) {
    int most = Integer.MAX_VALUE;
    for (Operator operator : group) {
      int partitions = operator(operator.id()).partitions();
      most = Math.min(most, operator.maxParallelism());
      most = partitions > 0 ? Math.min(most, partitions) : most;
    }
    return most;
  }

  /**
   * How many pieces an operator's input comes in, each of which goes whole to one subtask: key
   * groups or partitions. 0 when records are dealt out one by one.
   */
  public int units(Operator operator) {
    if (operator.isSource()) {
      return operator(operator.id()).partitions();
    } else if (operator.isFedBy(Edge.Kind.GLOBAL)) {
      return 1;
    } else if (operator.isFedBy(Edge.Kind.HASH)) {
      return operator.maxParallelism();
    }
    for (Edge input : operator.inputs()) {
      if (input.kind() == Edge.Kind.FORWARD) {
        return units(graph().operator(input.from()));
      }
    }
    return 0;
  }
}
