package io.millrace.scale.policy;

import io.millrace.job.Activity;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures how busy each forward group's busiest subtask is, in rounds of some intervals and with
 * no model. A rescale starts a new round, and so does a shrinking backlog: catching up is not load.
 */
final class BusyShares {
  private final int intervals;
  private final Map<List<Operator>, Double> sums = new HashMap<>();
  private @Nullable Parallelism parallelism;
  private Duration queued = Duration.ZERO;
  private int counted;

  BusyShares(double intervals) {
    this.intervals = (int) Math.round(intervals);
  }

  /** Returns whether this interval completes a round. */
  boolean add(Situation situation) {
    Duration before = queued;
    queued = situation.assessment().delay().queued();
    boolean catchingUp =
        queued.compareTo(before) < 0 && situation.assessment().bottleneck().isPresent();
    if (counted == intervals || catchingUp || !situation.parallelism().equals(parallelism)) {
      parallelism = situation.parallelism();
      sums.clear();
      counted = 0;
    }
    if (catchingUp || situation.assessment().interval().cold()) {
      return false;
    }
    for (List<Operator> group : situation.graph().forwardGroups()) {
      double busiest = 0;
      for (Operator operator : group) {
        Activity activity = situation.assessment().interval().of(operator.id());
        busiest = Math.max(busiest, activity.max(Activity.Subtask::busy));
      }
      sums.merge(group, busiest, Double::sum);
    }
    return ++counted == intervals;
  }

  /** The mean of the round so far; NaN when unknown. */
  double of(List<Operator> group) {
    return sums.getOrDefault(group, Double.NaN) / counted;
  }
}
