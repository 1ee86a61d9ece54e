package io.millrace.scale.policy;

import io.millrace.scale.Situation;

/** The last few intervals of the load, for a rise that is too quick for any forecast. */
final class Surge {
  /** A step shows in at most two differences, so three in a row are a ramp. */
  private static final int RISES = 3;

  private static final double SIGMAS = 3;
  private static final double LEAST_SURPRISE = 0.05;

  /** A ramp is taken to go on through the pause and this many intervals, until the next chance. */
  private static final double INTERVALS_AHEAD = 12;

  private final double[] rates = new double[RISES + 1];
  private double interval = 1;
  private double noise;

  void add(Situation situation) {
    if (!situation.assessment().interval().cold()) {
      System.arraycopy(rates, 0, rates, 1, RISES);
      rates[0] = situation.load().latest().total().perSecond();
      interval = situation.assessment().interval().seconds();
      noise = Math.sqrt(situation.forecaster().jitter() / interval);
    }
  }

  double latest() {
    return rates[0];
  }

  /** The rate that the last two intervals have both reached. */
  double confirmed() {
    return Math.min(rates[0], rates[1]);
  }

  /** Whether the load is above a rate by more than its noise explains. */
  boolean exceeds(double rate) {
    return confirmed() > rate * (1 + Math.max(LEAST_SURPRISE, SIGMAS * noise / 2));
  }

  /** Whether the last intervals show what to size for: a ramp, or a step that has levelled off. */
  boolean hasShape() {
    return heading(0) > 0 || rates[0] <= rates[1] * (1 + LEAST_SURPRISE);
  }

  /** Where a ramp leads before another rescale could answer it; 0 when there is none. */
  double heading(double pause) {
    double rise = Double.POSITIVE_INFINITY;
    for (int i = 0; i < RISES; i++) {
      rise = Math.min(rise, rates[i] - rates[i + 1]);
    }
    double whole = rates[0] - rates[RISES];
    boolean ramp = rise > 0 && whole > SIGMAS * noise * rates[0];
    double slope = Math.min(whole / RISES, 3 * rise) / interval;
    return ramp ? rates[0] + slope * (pause + INTERVALS_AHEAD * interval) : 0;
  }
}
