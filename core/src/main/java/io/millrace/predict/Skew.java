package io.millrace.predict;

import java.util.Arrays;

/**
 * How unevenly an operator's load falls on its subtasks.
 *
 * <pre>busiest share = hot + spread × even share</pre>
 *
 * The even share is what the busiest subtask gets when all key groups or partitions weigh the same.
 *
 * @param hot the share that no parallelism divides: one key's, or one partition's
 * @param spread the weight of the rest, which does divide
 */
public record Skew(double hot, double spread) {
  public static final Skew NONE = new Skew(0, 1);

  /** Chance alone makes the busiest subtask this much busier than even. */
  private static final double CHANCE = 1.2;

  /**
   * @param units the key groups or partitions, which are dealt out whole; 0 when records are
   */
  static double evenShare(int parallelism, int units) {
    return units == 0 ? 1.0 / parallelism : Math.ceil((double) units / parallelism) / units;
  }

  /** Fits the loads of two or more subtasks. */
  static Skew fit(double[] loads, int units) {
    double[] sorted = loads.clone();
    Arrays.sort(sorted);
    double total = Arrays.stream(sorted).sum();
    double busiest = sorted[sorted.length - 1] / total;
    double even = evenShare(loads.length, units);
    if (units == 0 || busiest <= CHANCE * even) {
      return new Skew(0, busiest / even);
    }
    int fed = Math.min(loads.length, units);
    double median = sorted[sorted.length - 1 - fed / 2] / total;
    double spread = Math.min(1, median * fed);
    return new Skew(busiest - spread * even, spread);
  }

  public double busiestShare(int parallelism, int units) {
    double even = evenShare(parallelism, units);
    return Math.min(1, Math.max(even, hot + spread * even));
  }
}
