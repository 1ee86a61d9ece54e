package io.millrace.predict;

/**
 * The cores that a job's TaskManagers use, as a line over the rate that the job takes in.
 *
 * <pre>cores = base + perRecord × rate</pre>
 *
 * It tells work that computes, which ends where the cores do, from work that waits. The components
 * are weighted sums, with x the rate and y the cores.
 *
 * @param busy the subtasks that were busy, on average
 * @param mostPerRecord cores ÷ rate in the newest sample, which no true slope exceeds
 */
public record CoreUse(
    double n,
    double x,
    double y,
    double xx,
    double xy,
    double yy,
    double busy,
    double mostPerRecord) {
  static final CoreUse UNMEASURED = new CoreUse(0, 0, 0, 0, 0, 0, 0, 0);

  private static final double MEMORY = 1 - 1.0 / 200;

  /** Before this many samples, the JIT compiler may be what uses the cores. */
  private static final double FEWEST_SAMPLES = 9;

  /** How many standard errors a slope must be above zero. */
  private static final double SIGNIFICANT = 4;

  /** Work computes when the cores in use make up this share of its busy time. */
  private static final double COMPUTES = 0.9;

  CoreUse after(double rate, double cores, double busySubtasks) {
    if (!(rate > 0 && cores >= 0) || Double.isNaN(busySubtasks)) {
      return this;
    }
    return new CoreUse(
        MEMORY * n + 1,
        MEMORY * x + rate,
        MEMORY * y + cores,
        MEMORY * xx + rate * rate,
        MEMORY * xy + rate * cores,
        MEMORY * yy + cores * cores,
        MEMORY * busy + busySubtasks,
        cores / rate);
  }

  /** The share of the cores beyond the base that a rate takes; 0 when no limit is in sight. */
  double utilisation(double rate, double cores) {
    double perRecord = perRecord();
    double base = Math.max(0, Math.min((y - perRecord * x) / n, cores / 2));
    return perRecord > 0 ? perRecord * rate / (cores - base) : 0;
  }

  /** The cores that a rate takes if it keeps so many subtasks busy. Unmeasured, each takes one. */
  double coresFor(double rate, double busySubtasks) {
    return Math.max(perRecord() * rate, busySubtasks * (y < busy ? y / busy : 1));
  }

  boolean computes() {
    return y >= COMPUTES * busy;
  }

  /** The processor seconds that a record takes; 0 while the work is not known to compute. */
  double perRecord() {
    return n < FEWEST_SAMPLES ? 0 : Math.min(slope(), mostPerRecord);
  }

  /** A rate that has hardly changed shows no slope. Busy time then stands in, if it computes. */
  private double slope() {
    double spread = xx - x * x / n;
    double slope = (xy - x * y / n) / spread;
    double unexplained = Math.max(0, yy - y * y / n - slope * slope * spread) / (n - 2);
    boolean changed = spread > 0.01 * x * x / n;
    if (changed && slope > SIGNIFICANT * Math.sqrt(unexplained / spread)) {
      return slope;
    }
    return computes() ? busy / x : 0;
  }
}
