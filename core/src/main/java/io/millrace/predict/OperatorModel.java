package io.millrace.predict;

import java.util.Optional;

/**
 * What has been learned of one operator. NaN is not known yet.
 *
 * @param cost the busy seconds that a record takes at parallelism {@code measuredAt}
 * @param fetchCost the seconds that a source's reader needs to get a record, which Flink does not
 *     count as busy; 0 until a backlog has shown it
 * @param selectivity records out per record in
 * @param inputShare the share of its producers' output that comes to it, and not to their other
 *     consumers
 * @param burst the records that arrive at once, from a window that fires; 0 for steady input
 * @param partitions of a source; 0 when unknown
 * @param settled whether enough has been seen to take subtasks away on this evidence
 */
public record OperatorModel(
    double cost,
    int measuredAt,
    double fetchCost,
    double selectivity,
    double inputShare,
    double recordBytes,
    double burst,
    int partitions,
    Skew skew,
    Contention contention,
    Optional<Ceiling> ceiling,
    boolean settled) {

  public static final OperatorModel UNKNOWN =
      new OperatorModel(
          Double.NaN,
          1,
          0,
          Double.NaN,
          1,
          Double.NaN,
          0,
          0,
          Skew.NONE,
          Contention.NONE,
          Optional.empty(),
          false);

  /** The seconds of a subtask's time that a record takes at the given parallelism. */
  public double costAt(int parallelism) {
    double busy = busyCostAt(parallelism);
    return Double.isNaN(busy) && fetchCost > 0 ? fetchCost : Math.max(busy, fetchCost);
  }

  /** The part of {@link #costAt} that shows as busy time. */
  public double busyCostAt(int parallelism) {
    return cost * contention.slowdown(measuredAt, parallelism);
  }
}
