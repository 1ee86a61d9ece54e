package io.millrace.predict;

import java.util.Optional;

/**
 * Cuts an operator's intervals into stretches that are fair samples of its work. For steady work
 * each interval is one. Windows are silent and then fire, and only the stretch from the end of one
 * burst to the end of the next gives a result that does not depend on when the samples fell.
 */
final class Cycles {
  /** After this many intervals with output in a row, the output is steady and not a burst. */
  private static final int STEADY = 4;

  /** Against this many seconds, the five that Flink may book late are a small error. */
  private static final double BLOCKED_SECONDS = 20;

  /** An operator that emits nothing for this long is a filter, and not a window about to fire. */
  private static final double LONGEST_SILENCE_SECONDS = 2 * 3600;

  /** Sums over some time, with {@code busy} in seconds over all subtasks. */
  record Work(double seconds, double in, double out, double busy) {
    static final Work NONE = new Work(0, 0, 0, 0);

    Work plus(Work other) {
      return new Work(seconds + other.seconds, in + other.in, out + other.out, busy + other.busy);
    }
  }

  private Work pending = Work.NONE;
  private int loud;
  private boolean beganAtBurstEnd;
  private boolean inputPaused;
  private double burst = Double.NaN;

  /**
   * Adds an interval, and returns the stretch that it completes.
   *
   * @param blocked whether a consumer may have held the operator back
   */
  Optional<Work> add(Work interval, boolean silent, boolean blocked) {
    if (silent && !blocked) {
      return addSilence(interval);
    }
    pending = pending.plus(interval);
    loud = Math.min(loud + 1, STEADY + 1);
    if (loud <= STEADY || (blocked && pending.seconds() < BLOCKED_SECONDS)) {
      return Optional.empty();
    }
    beganAtBurstEnd = false;
    burst = 0;
    return Optional.of(take());
  }

  private Optional<Work> addSilence(Work interval) {
    Optional<Work> completed = Optional.empty();
    if (loud > 0) {
      Work cycle = take();
      if (beganAtBurstEnd) {
        completed = Optional.of(cycle);
        burst = inputPaused ? cycle.in() : 0;
      }
      beganAtBurstEnd = loud <= STEADY;
      inputPaused = false;
      loud = 0;
    } else if (pending.seconds() >= LONGEST_SILENCE_SECONDS) {
      completed = Optional.of(take());
    }
    inputPaused |= interval.in() == 0;
    pending = pending.plus(interval);
    return completed;
  }

  /** Drops the stretch under way, whose counters a restart has cut. */
  void interrupt() {
    pending = Work.NONE;
    beganAtBurstEnd = false;
  }

  /** The stretch under way. */
  Work pending() {
    return pending;
  }

  /** The records that arrive at once, 0 for steady input, or the fallback when not yet seen. */
  double burstOr(double fallback) {
    return Double.isNaN(burst) ? fallback : burst;
  }

  private Work take() {
    Work taken = pending;
    pending = Work.NONE;
    return taken;
  }
}
