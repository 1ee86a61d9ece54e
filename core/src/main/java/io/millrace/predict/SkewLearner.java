package io.millrace.predict;

import io.millrace.job.Activity;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** Averages the load on each subtask of an operator, and fits a {@link Skew} to it. */
final class SkewLearner {
  private static final double MEMORY = 1 - 1.0 / 30;

  /** With fewer records a subtask, only a skew of this many deviations cannot be chance. */
  private static final double FEWEST_RECORDS = 100;

  private static final double BEYOND_CHANCE = 6;

  /** From here on busy time is exact enough to show records that cost more than others. */
  private static final double BUSY = 0.5;

  private static final double QUEUE_MOVES = 0.05;

  private static final double STILL_FITS = 0.04;

  private double[] loads = new double[0];
  private double records;

  /**
   * @param queueGrowth the records a second by which the queue before the operator has grown
   */
  void add(Activity activity, double seconds, boolean blocked, double queueGrowth) {
    if (loads.length != activity.parallelism()) {
      loads = new double[activity.parallelism()];
      records = 0;
    }
    ToDoubleFunction<Activity.Subtask> load = measure(activity, blocked, queueGrowth);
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
    if (loads.length < 2 || records == 0) {
      return known;
    }
    double even = records * Skew.evenShare(loads.length, units);
    boolean enough =
        records >= FEWEST_RECORDS * loads.length
            || Arrays.stream(loads).max().orElseThrow() > even + BEYOND_CHANCE * Math.sqrt(even);
    if (!enough) {
      return known;
    }
    // On few subtasks a hot key passes for chance, so one that is known stands while it fits.
    Skew fitted = Skew.fit(loads, units);
    double apart =
        known.busiestShare(loads.length, units) / fitted.busiestShare(loads.length, units);
    return fitted.hot() == 0 && known.hot() > 0 && Math.abs(apart - 1) < STILL_FITS
        ? known
        : fitted;
  }

  private static ToDoubleFunction<Activity.Subtask> measure(
      Activity activity, boolean blocked, double queueGrowth) {
    double saturated = activity.sum(subtask -> subtask.saturated() ? 1 : 0);
    if (activity.backlog() > 0) {
      return subtask -> Math.max(0, subtask.in() + subtask.backlogGrowth());
    } else if (saturated > 0 && Math.abs(queueGrowth) > QUEUE_MOVES * activity.in()) {
      // What the subtasks with no slack got through is their capacity, and not their share.
      return subtask ->
          Math.max(0, subtask.in() + (subtask.saturated() ? queueGrowth / saturated : 0));
    } else if (!blocked && activity.max(SkewLearner::working) >= BUSY) {
      return SkewLearner::working;
    }
    return Activity.Subtask::in;
  }

  private static double working(Activity.Subtask subtask) {
    return subtask.in() > 0 ? Math.max(0, subtask.busy()) : 0;
  }
}
