package io.millrace.job;

/**
 * The TaskManagers that run an operator, averaged unless noted. NaN is unknown.
 *
 * @param gcMillis accumulated time in garbage collection
 * @param worstGcShare the highest share of the last minute that one of them spent collecting
 * @param cpuLoad the share of its cores that the process uses
 */
public record Jvm(
    int taskManagers,
    double heapUsedBytes,
    double heapMaxBytes,
    double gcMillis,
    double worstGcShare,
    double threads,
    double cpuLoad) {

  public static final Jvm UNKNOWN =
      new Jvm(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
}
