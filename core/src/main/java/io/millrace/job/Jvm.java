package io.millrace.job;

import java.util.Optional;

/**
 * The TaskManagers that run an operator, averaged unless noted. NaN is unknown.
 *
 * @param gcMillis accumulated time in garbage collection
 * @param worstGcShare the highest share of the last minute that one of them spent collecting
 * @param cpuLoad the share of its cores that the process uses
 * @param cpu the same as a running total, which is exact and also right in containers
 */
public record Jvm(
    int taskManagers,
    double heapUsedBytes,
    double heapMaxBytes,
    double gcMillis,
    double worstGcShare,
    double threads,
    double cpuLoad,
    Optional<Cpu> cpu) {

  public static final Jvm UNKNOWN =
      new Jvm(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);

  /** The processor time that a TaskManager has used, and the cores that it has. */
  public record Cpu(double seconds, int cores) {}

  /** TaskManagers whose processor time is unknown. */
  public Jvm(
      int taskManagers,
      double heapUsedBytes,
      double heapMaxBytes,
      double gcMillis,
      double worstGcShare,
      double threads,
      double cpuLoad) {
    this(
        taskManagers,
        heapUsedBytes,
        heapMaxBytes,
        gcMillis,
        worstGcShare,
        threads,
        cpuLoad,
        Optional.empty());
  }
}
