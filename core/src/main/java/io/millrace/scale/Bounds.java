package io.millrace.scale;

import java.util.OptionalInt;

/**
 * How far one job may be taken, whatever its policy wants.
 *
 * @param minParallelism below which no operator is scaled down
 * @param maxStepDown the share of an operator's subtasks that one rescale may take away
 * @param maxSlots for this job alone
 */
public record Bounds(int minParallelism, double maxStepDown, OptionalInt maxSlots) {
  public static final Bounds NONE = new Bounds(1, 1, OptionalInt.empty());

  /** The fewest subtasks that an operator may end up with. */
  public int floor(int subtasks) {
    return Math.min(subtasks, minParallelism);
  }

  /** The fewest that it may have after one rescale. A step of one is always allowed. */
  public int nextStep(int subtasks) {
    return subtasks - Math.max(1, (int) (subtasks * maxStepDown + 1e-9));
  }
}
