package io.millrace.agent;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.pack.PackingStatus;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;

/**
 * Proposes D for a latency bound. A {@link Guard} has the last word.
 *
 * <p>Each subtask has its own copy, and asks it on the task's thread several times a second.
 */
@FunctionalInterface
public interface Controller extends Serializable {
  Duration propose(PackingStatus status, Duration bound);

  /** Saved state goes back only to a controller with the same identity. */
  default String identity() {
    // The name of a lambda's class differs from run to run, and a lambda saves nothing.
    return getClass().isSynthetic() ? "" : getClass().getName();
  }

  /** Writes what a checkpoint is to keep. */
  default void save(DataOutput out) throws IOException {}

  /** Reads what {@link #save} wrote, before the first proposal. */
  default void restore(DataInput in) throws IOException {}

  /** Called when the subtask ends. */
  default void close() {}

  /** The poster's baselines: always this share of the window size, from 0 to 1. */
  static Controller fixed(double share) {
    checkArgument(share >= 0 && share <= 1, "D must be from 0 to 1 window sizes, not %s.", share);
    return (status, bound) ->
        Duration.ofMillis(Math.round(share * status.costs().size().toMillis()));
  }

  /**
   * The default. It measures what the windows take with nothing packed, and spends on packing what
   * that leaves of 92% of the bound.
   */
  static Controller feedback() {
    return (status, bound) -> Guard.leastIdle(status.costs(), bound, 0.92);
  }
}
