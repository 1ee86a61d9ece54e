package io.millrace.predict;

/**
 * By how much predictions have missed what was measured later, which gives their 90% interval.
 *
 * <pre>margin = 2.2 × mean |ln(measured ÷ predicted)|</pre>
 *
 * The factor lies between those of the normal distribution, 2.06, and of Laplace's, 2.30.
 */
public record Miss(double sum, double count) {
  static final Miss UNMEASURED = new Miss(0, 0);

  private static final double TO_NINETY_PERCENT = 2.2;
  private static final double MEMORY = 1 - 1.0 / 200;

  /** A miss that is greater still is a stall or a fault, which no interval is meant to hold. */
  private static final double WORST = Math.log(3);

  /** How many measured misses the assumed margin counts for. */
  private static final double ASSUMED_COUNT = 2;

  Miss after(double predicted, double measured) {
    double error = Math.abs(Math.log(measured / predicted));
    return Double.isFinite(error)
        ? new Miss(MEMORY * sum + Math.min(error, WORST), MEMORY * count + 1)
        : this;
  }

  /**
   * The logarithm of the factor within which nine in ten predictions fall.
   *
   * @param assumed the margin before anything has been measured
   */
  double margin(double assumed) {
    return (TO_NINETY_PERCENT * sum + ASSUMED_COUNT * assumed) / (count + ASSUMED_COUNT);
  }
}
