package io.millrace.probe;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/**
 * Picks about 500 records a second, and reads no clock for the others. The gaps are random, so that
 * the picks do not fall in step with a round robin.
 */
final class Sampler implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double PER_SECOND = 500;
  private static final long MEASURE_NANOS = 250_000_000;

  /** Bounds how long it takes to notice that a flood has become a trickle. */
  private static final int LONGEST_GAP = 2048;

  /** A flood is noticed after a second's worth of picks, but it may be only a burst. */
  private static final double FASTEST_GROWTH = 4;

  private double meanGap = 1;
  private int toSkip;
  private int picks;
  private long records;
  private long since;

  /** Whether the next record is to be traced. If so, {@link #planNext} must follow. */
  boolean picks() {
    return --toSkip < 0;
  }

  void planNext(long nowNanos, RandomGenerator random) {
    if (records == 0) {
      since = nowNanos;
    } else if (++picks >= PER_SECOND || nowNanos - since >= MEASURE_NANOS) {
      double perSecond = records * 1e9 / (nowNanos - since);
      double longest = Math.min(LONGEST_GAP, FASTEST_GROWTH * meanGap);
      meanGap = Math.max(1, Math.min(longest, perSecond / PER_SECOND));
      since = nowNanos;
      picks = 0;
      records = 0;
    }
    toSkip = (int) (2 * (meanGap - 1) * random.nextDouble() + random.nextDouble());
    records += toSkip + 1;
  }
}
