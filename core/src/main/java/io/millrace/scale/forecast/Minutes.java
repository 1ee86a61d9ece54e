package io.millrace.scale.forecast;

/**
 * The mean rate of each recent minute, as far back as the longest lead. Minutes count from 1970.
 */
final class Minutes {
  static final int KEPT = 512;

  /** A peak is the highest mean of this many minutes. */
  static final int PEAK = 3;

  private final double[] rates = new double[KEPT];

  void set(long minute, double rate) {
    rates[Math.floorMod(minute, KEPT)] = rate;
  }

  double mean(long from, long to) {
    double sum = 0;
    for (long minute = from; minute < to; minute++) {
      sum += rates[Math.floorMod(minute, KEPT)];
    }
    return sum / (double) (to - from);
  }

  double peak(long from, long to) {
    double peak = mean(from, to);
    for (long minute = from; minute + PEAK <= to; minute++) {
      peak = Math.max(peak, mean(minute, minute + PEAK));
    }
    return peak;
  }
}
