package io.millrace.scale.forecast;

/**
 * How the logarithm of the load usually moves through a day or a week. It keeps the steps between
 * bins of ten minutes and not their levels, so growth, gaps and another scale do not disturb it.
 */
final class Cycle {
  static final int BIN_MINUTES = 10;

  private final double[] steps;
  private final int[] seen;
  private final double[] sums;
  private final double leastWeight;

  /**
   * @param memory over how many rounds it averages
   */
  Cycle(int days, double memory) {
    steps = new double[days * 24 * 60 / BIN_MINUTES];
    seen = new int[steps.length];
    sums = new double[steps.length + 1];
    leastWeight = 1 / memory;
  }

  /** Learns the step from the bin before into this one. */
  void add(long bin, double step) {
    int at = Math.floorMod(bin, steps.length);
    steps[at] += Math.max(leastWeight, 1.0 / ++seen[at]) * (step - steps[at]);
  }

  /** Makes what was added count. A bin that has not been seen follows the shorter cycle. */
  void settle(Cycle shorter) {
    for (int i = 0; i < steps.length; i++) {
      sums[i + 1] = sums[i] + (seen[i] > 0 ? steps[i] : shorter.steps[i % shorter.steps.length]);
    }
  }

  /** Only the difference between two positions, given in epoch minutes, has a meaning. */
  double position(double minute) {
    double bins = minute / BIN_MINUTES + 0.5;
    long whole = (long) Math.floor(bins);
    int at = Math.floorMod(whole, steps.length);
    double rounds = (double) Math.floorDiv(whole, steps.length);
    return rounds * sums[steps.length]
        + sums[at]
        + (bins - (double) whole) * (sums[at + 1] - sums[at]);
  }
}
