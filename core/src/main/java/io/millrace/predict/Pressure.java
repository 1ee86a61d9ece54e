package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.Interval;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where back-pressure came from in an interval, and whom it reached.
 *
 * @param blocked the operators that a consumer held back, or may have: Flink books a long wait late
 * @param origin the operator furthest downstream that worked flat out
 */
record Pressure(Set<OperatorId> blocked, Optional<OperatorId> origin) {
  private static final double HELD_BACK = 0.05;
  private static final double FLAT_OUT = 0.9;

  static Pressure in(Interval interval) {
    JobGraph graph = interval.to().graph();
    Set<OperatorId> blocked = new HashSet<>();
    Optional<OperatorId> origin = Optional.empty();
    List<Operator> operators = graph.operators();
    for (int i = operators.size() - 1; i >= 0; i--) {
      OperatorId id = operators.get(i).id();
      Activity activity = interval.of(id);
      boolean held = activity.max(Activity.Subtask::backPressured) > HELD_BACK;
      for (Operator consumer : graph.consumers(id)) {
        held |= blocked.contains(consumer.id()) || interval.of(consumer.id()).saturated();
      }
      if (held) {
        blocked.add(id);
      } else if (origin.isEmpty() && activity.max(it -> it.in() > 0 ? it.busy() : 0) >= FLAT_OUT) {
        origin = Optional.of(id);
      }
    }
    return new Pressure(blocked, origin);
  }
}
