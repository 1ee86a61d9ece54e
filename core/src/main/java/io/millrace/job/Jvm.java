package io.millrace.job;

import java.util.Optional;

/**
 * The TaskManagers that run an operator, averaged unless noted. NaN is unknown.
 *
 * @param gcMillis accumulated time in garbage collection
 * @param worstGcShare the highest share of the last minute that one of them spent collecting
 */
public record Jvm(
    int taskManagers,
    double heapUsedBytes,
    double heapMaxBytes,
    double gcMillis,
    double worstGcShare,
    double threads,
    Optional<Cpu> cpu) {

  public static final Jvm UNKNOWN =
      new Jvm(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Optional.empty());

  /** The cores of a TaskManager; NaN when unknown. */
  public double coresEach() {
    return cpu.map(it -> (double) it.cores()).orElse(Double.NaN);
  }

  /** The processor time that a TaskManager has used, and the cores that it has. */
  public record Cpu(double seconds, int cores) {}
}
