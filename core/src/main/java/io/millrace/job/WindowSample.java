package io.millrace.job;

import java.time.Duration;
import java.util.Optional;

/**
 * The state of Millrace's windows in one operator, over all its subtasks.
 *
 * @param stateBytes the estimated heap that the windows hold
 * @param packing empty for windows that do not pack
 */
public record WindowSample(double stateBytes, double keys, Optional<Packing> packing) {
  /**
   * How far idle keys are packed.
   *
   * @param unpackedShare of the keys, as the mean of the subtasks
   * @param after D, in the subtask that packs soonest; empty while none packs at all
   */
  public record Packing(double unpackedShare, Optional<Duration> after) {}
}
