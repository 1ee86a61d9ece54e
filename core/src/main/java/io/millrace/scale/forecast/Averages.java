package io.millrace.scale.forecast;

/**
 * The rate, smoothed over times from seconds to half a day. Their ratios hold the trend, how much
 * of the newest rate is noise, and how far a burst has carried the load from where it usually is.
 */
final class Averages {
  private static final double[] SECONDS = {60, 5, 20, 180, 600, 1800, 7200, 43_200};

  static final int RATIOS = SECONDS.length - 1;

  /** The share of the usual rate that is added before a logarithm, so that zero has one. */
  private static final double FLOOR = 0.02;

  private final double[] means = new double[SECONDS.length];
  private double covered;

  void add(double seconds, double rate) {
    covered += seconds;
    for (int i = 0; i < means.length; i++) {
      means[i] +=
          (rate - means[i])
              * seconds
              / Math.min(covered, Math.max(seconds, SECONDS[i] + seconds / 2));
    }
  }

  /** Over the last minute. */
  double level() {
    return means[0];
  }

  double usual() {
    return means[RATIOS];
  }

  double floor() {
    return FLOOR * usual() + Double.MIN_NORMAL;
  }

  /** The logarithm of one of the other averages over the level. */
  double logRatio(int index) {
    return Math.log((means[index + 1] + floor()) / (level() + floor()));
  }
}
