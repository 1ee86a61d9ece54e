package io.millrace.predict;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import java.util.function.ToDoubleFunction;

/**
 * Records bound for an operator.
 *
 * @param divided those that one subtask gets
 * @param broadcast those that every subtask gets
 */
record Inflow(double divided, double broadcast) {
  /** What an operator's producers send, given the output of each. */
  static Inflow of(Operator operator, ToDoubleFunction<OperatorId> output) {
    double divided = 0;
    double broadcast = 0;
    for (Edge input : operator.inputs()) {
      if (input.kind() == Edge.Kind.BROADCAST) {
        broadcast += output.applyAsDouble(input.from());
      } else {
        divided += output.applyAsDouble(input.from());
      }
    }
    return new Inflow(divided, broadcast);
  }

  Inflow times(double factor) {
    return new Inflow(divided * factor, broadcast * factor);
  }

  /** As the operator counts them: a broadcast record once for each subtask. */
  double total(int parallelism) {
    return divided + broadcast * parallelism;
  }
}
