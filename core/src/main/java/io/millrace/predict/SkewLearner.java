package io.millrace.predict;

import io.millrace.job.Activity;
import java.util.function.ToDoubleFunction;

/** Averages the load on each subtask of an operator, and fits a {@link Skew} to it. */
final class SkewLearner {
  private static final double MEMORY = 1 - 1.0 / 30;

  /** With fewer records a subtask, chance would pass for skew. */
  private static final double FEWEST_RECORDS = 100;

  /** From here on busy time is exact enough to show records that cost more than others. */
  private static final double BUSY = 0.5;

  private double[] loads = new double[0];
  private double records;

  void add(Activity activity, double seconds, boolean blocked) {
    if (loads.length != activity.parallelism()) {
      loads = new double[activity.parallelism()];
      records = 0;
    }
    ToDoubleFunction<Activity.Subtask> load = measure(activity, blocked);
    double total = activity.sum(load);
    double added = activity.in() * seconds;
    if (added > 0 && total > 0) {
      records = MEMORY * records + added;
      for (int i = 0; i < loads.length; i++) {
        double share = load.applyAsDouble(activity.subtasks().get(i)) / total;
        loads[i] = MEMORY * loads[i] + added * share;
      }
    }
  }

  /** The fitted skew, or {@code known} while there is too little to go by. */
  Skew skewOr(Skew known, int units) {
    boolean enough = loads.length > 1 && records >= FEWEST_RECORDS * loads.length;
    return enough ? Skew.fit(loads, units) : known;
  }

  private static ToDoubleFunction<Activity.Subtask> measure(Activity activity, boolean blocked) {
    if (activity.backlog() > 0) {
      return subtask -> Math.max(0, subtask.in() + subtask.backlogGrowth());
    } else if (!blocked && activity.max(SkewLearner::working) >= BUSY) {
      return SkewLearner::working;
    }
    return Activity.Subtask::in;
  }

  private static double working(Activity.Subtask subtask) {
    return subtask.in() > 0 ? Math.max(0, subtask.busy()) : 0;
  }
}
