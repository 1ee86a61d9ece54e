package io.millrace.predict;

/**
 * Diminishing returns: subtasks compete for cores, disks and the network, so each gets slower.
 *
 * <pre>cost(q) = cost(p) × (q / p) ^ exponent</pre>
 *
 * The exponent is a ridge regression through the origin of ln(cost after / cost before) on
 * ln(parallelism after / parallelism before), over the job's rescales, the recent ones counting
 * most.
 *
 * @param lowest the lowest parallelism measured; below it no further saving is assumed
 */
public record Contention(double sumXy, double sumXx, int lowest) {
  public static final Contention NONE = new Contention(0, 0, Integer.MAX_VALUE);

  private static final double RIDGE = 0.2;
  private static final double MEMORY = 0.8;

  /**
   * More subtasks are always expected to give something. When they give nothing, a trial shows it
   * and the operator gets a {@link Ceiling}, which unlike a wrong exponent is tested again.
   */
  private static final double STEEPEST = 0.5;

  public double exponent() {
    return Math.max(0, Math.min(STEEPEST, sumXy / (sumXx + RIDGE)));
  }

  /** How much more a record costs at parallelism {@code to} than at {@code from}. */
  double slowdown(int from, int to) {
    double exponent = exponent();
    int credited = Math.max(to, Math.min(from, lowest));
    return exponent == 0 ? 1 : Math.pow((double) credited / from, exponent);
  }

  Contention after(int from, int to, double costRatio) {
    double x = Math.log((double) to / from);
    return new Contention(
        MEMORY * sumXy + x * Math.log(costRatio),
        MEMORY * sumXx + x * x,
        Math.min(lowest, Math.min(from, to)));
  }
}
