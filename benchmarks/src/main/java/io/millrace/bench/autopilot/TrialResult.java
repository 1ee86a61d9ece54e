package io.millrace.bench.autopilot;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * What happened in a {@link Trial}.
 *
 * @param layouts each vertex's parallelism, from the first one seen and at every change
 */
record TrialResult(
    MeasuredDelay delay,
    NavigableMap<Instant, List<Integer>> layouts,
    List<Estimate> estimates,
    int seconds) {
  /** For how long at a trial's end a job must be left alone and on time, to count as settled. */
  private static final int SETTLED_SECONDS = 10;

  /**
   * The seconds from the step until the delay is inside the objective for good, unless the trial
   * ends before that is clear. A second in which nothing reaches the sink is outside it.
   */
  OptionalInt recoverySeconds() {
    int onTimeFrom = Trial.SECONDS;
    while (onTimeFrom > Trial.STEP_SECOND && isOnTime(onTimeFrom - 1)) {
      onTimeFrom--;
    }
    return onTimeFrom > Trial.SECONDS - SETTLED_SECONDS
        ? OptionalInt.empty()
        : OptionalInt.of(onTimeFrom - Trial.STEP_SECOND);
  }

  int rescalesAfterStep() {
    return layouts.tailMap(at(Trial.STEP_SECOND)).size();
  }

  /** The slots in use at the end, unless they were still changing or still too few. */
  OptionalInt settledSlots() {
    boolean leftAlone = layouts.lastKey().isBefore(at(Trial.SECONDS - SETTLED_SECONDS));
    return leftAlone && recoverySeconds().isPresent()
        ? OptionalInt.of(slotsAt(at(Trial.SECONDS)))
        : OptionalInt.empty();
  }

  /** All vertices share slots, so the widest decides. */
  int slotsAt(Instant time) {
    return Collections.max(layoutAt(time));
  }

  List<Integer> layoutAt(Instant time) {
    return Objects.requireNonNullElse(layouts.floorEntry(time), layouts.firstEntry()).getValue();
  }

  Instant at(int second) {
    return delay.start().plusSeconds(second);
  }

  private boolean isOnTime(int second) {
    return delay.inSecond(second).filter(p95 -> p95.compareTo(Trial.OBJECTIVE) <= 0).isPresent();
  }
}
