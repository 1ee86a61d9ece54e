package io.millrace.predict;

/**
 * A ratio of two noisy sums, such as busy time to records. It averages over some thirty samples,
 * and starts afresh when three in a row all fall on one side, because then the truth has moved.
 */
final class Ratio {
  private static final double MEMORY = 1 - 1.0 / 30;
  private static final int SURPRISES = 3;

  private double numerator;
  private double denominator;
  private double surpriseNumerator;
  private double surpriseDenominator;
  private int surprises;
  private int samples;

  /**
   * @param noise how far from its expected value the numerator may fall without being a surprise
   */
  void add(double sampleNumerator, double sampleDenominator, double noise) {
    double error = sampleNumerator - value() * sampleDenominator;
    int side = Math.abs(error) > noise ? (int) Math.signum(error) : 0;
    if (side * surprises <= 0) {
      surprises = 0;
      surpriseNumerator = 0;
      surpriseDenominator = 0;
    }
    if (side != 0) {
      surprises += side;
      surpriseNumerator += sampleNumerator;
      surpriseDenominator += sampleDenominator;
    }
    numerator = MEMORY * numerator + sampleNumerator;
    denominator = MEMORY * denominator + sampleDenominator;
    samples++;
    if (Math.abs(surprises) == SURPRISES) {
      numerator = surpriseNumerator;
      denominator = surpriseDenominator;
      surprises = 0;
    }
  }

  /** NaN until there is a sample. */
  double value() {
    return denominator > 0 ? Math.max(0, numerator) / denominator : Double.NaN;
  }

  double orElse(double fallback) {
    return denominator > 0 ? value() : fallback;
  }

  int samples() {
    return samples;
  }
}
