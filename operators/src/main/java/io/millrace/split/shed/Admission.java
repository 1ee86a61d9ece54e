package io.millrace.split.shed;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/**
 * Decides which records to keep, by proportional control of their delay:
 *
 * <pre>
 *   share to drop = (delay / bound - 0.5) / 0.35, between 0 and 1
 * </pre>
 *
 * A record is dropped if its priority ranks within that share of recent ones. Under overload the
 * delay settles where the share equals the excess. The subtask then always has a queue, so no more
 * is dropped than must be.
 */
final class Admission {
  private static final double FIRST_DROP = 0.5;
  private static final double DROP_ALL = 0.85;

  /**
   * Overload may be noticed one period late, which has to fit between dropping all and the bound.
   */
  private static final int PERIODS_PER_BOUND = 8;

  private static final int RECENT = 256;

  private final long bound;
  private final Strain strain;
  private final double[] priorities = new double[RECENT];
  private final SplittableRandom random = new SplittableRandom(0);
  private long seen;
  private long delay;

  Admission(long bound, LongSupplier idleMillis, long now) {
    this.bound = bound;
    this.strain = new Strain(bound / PERIODS_PER_BOUND, idleMillis, now);
  }

  boolean admits(long timestamp, double priority, long now) {
    checkArgument(!Double.isNaN(priority), "The priority function of Splits.shed returned NaN.");
    priorities[(int) (seen++ % RECENT)] = priority;
    delay = now - Math.min(now, Math.max(timestamp, now - strain.millis(now)));
    double share = ((double) delay / bound - FIRST_DROP) / (DROP_ALL - FIRST_DROP);
    boolean admitted = share <= 0 || (share < 1 && rank(priority) >= share);
    strain.offered(admitted);
    return admitted;
  }

  /** The delay of the last record, in milliseconds. */
  long delay() {
    return delay;
  }

  /** The share of recent records that matter less. Equals are put in a random order. */
  private double rank(double priority) {
    int count = (int) Math.min(seen, RECENT);
    int lower = 0;
    int equal = 0;
    for (int i = 0; i < count; i++) {
      lower += priorities[i] < priority ? 1 : 0;
      equal += priorities[i] == priority ? 1 : 0;
    }
    return (lower + random.nextDouble() * equal) / count;
  }
}
