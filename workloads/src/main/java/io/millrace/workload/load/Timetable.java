package io.millrace.workload.load;

import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;

/** When each record of a load is due, in milliseconds after its start, and which key it has. */
final class Timetable {
  /** The due time of a record that the rate never reaches: 139 years on. */
  static final long NEVER = 1L << 42;

  /** What {@link SplittableRandom} adds to its seed per draw, which lets us jump to any draw. */
  private static final long SEED_STEP = 0x9e3779b97f4a7c15L;

  private final Load load;
  private final DoubleToIntFunction keys;

  Timetable(Load load) {
    this.load = load;
    this.keys = load.keys().quantiles();
  }

  /** How many records are due at or before a time. Any thread may ask. */
  long dueBy(long millis) {
    if (millis < 0) {
      return 0;
    }
    return Math.min(load.records() - 1, (long) load.rate().recordsBy(millis / 1000.0)) + 1;
  }

  /** A record's due time. The search costs the logarithm of its distance from {@code notBefore}. */
  long dueTime(long sequence, long notBefore) {
    long tooEarly = notBefore - 1;
    long lateEnough = notBefore;
    for (long stride = 1; lateEnough < NEVER && dueBy(lateEnough) <= sequence; stride *= 2) {
      tooEarly = lateEnough;
      lateEnough = Math.min(NEVER, lateEnough + stride);
    }
    while (lateEnough - tooEarly > 1) {
      long middle = (tooEarly + lateEnough) / 2;
      if (dueBy(middle) > sequence) {
        lateEnough = middle;
      } else {
        tooEarly = middle;
      }
    }
    return lateEnough;
  }

  int key(long sequence) {
    return keys.applyAsInt(new SplittableRandom(load.seed() + sequence * SEED_STEP).nextDouble());
  }
}
