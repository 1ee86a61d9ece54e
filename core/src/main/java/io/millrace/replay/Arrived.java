package io.millrace.replay;

import java.util.Arrays;

/** The running total of arrivals, which tells how long the oldest of a queue has waited. */
final class Arrived {
  /** Less than this is what rounding leaves of an empty queue. */
  private static final double NOTHING = 1e-3;

  private double[] times = new double[1024];
  private double[] totals = new double[1024];
  private int last;

  void add(double seconds, double records) {
    if (last + 1 == times.length) {
      times = Arrays.copyOf(times, 2 * times.length);
      totals = Arrays.copyOf(totals, 2 * totals.length);
    }
    times[last + 1] = times[last] + seconds;
    totals[last + 1] = totals[last] + records;
    last++;
  }

  double now() {
    return times[last];
  }

  /** How long ago the oldest of the newest {@code records} records arrived. */
  double age(double records) {
    if (records < NOTHING) {
      return 0;
    }
    double oldest = Math.max(0, totals[last] - records) + NOTHING;
    int tick = last;
    for (int leap = Integer.highestOneBit(last); leap > 0; leap /= 2) {
      tick -= tick > leap && totals[tick - leap] > oldest ? leap : 0;
    }
    double along = Math.min(1, (oldest - totals[tick - 1]) / (totals[tick] - totals[tick - 1]));
    return now() - times[tick - 1] - along * (times[tick] - times[tick - 1]);
  }
}
