package io.millrace.agent.train;

import java.io.Serializable;
import java.time.Duration;

/**
 * How a controller did, over the seconds of one or more episodes.
 *
 * @param lateSeconds those whose latest results had come later than the bound
 * @param stateBytes the mean of the estimated heap
 * @param worstLatency of any second, in milliseconds
 * @param checksum the sum of the results' hash codes
 */
public record Outcome(
    long seconds, long lateSeconds, double stateBytes, double worstLatency, long checksum)
    implements Serializable {
  public static final Outcome NONE = new Outcome(0, 0, 0, 0, 0);

  /** A controller that keeps the bound in this percentage of seconds counts as safe. */
  public static final double SAFE_PERCENT = 99;

  /** One second. */
  public static Outcome of(Duration latency, Duration bound, double stateBytes) {
    return new Outcome(
        1, latency.compareTo(bound) > 0 ? 1 : 0, stateBytes, latency.toNanos() / 1e6, 0);
  }

  public Outcome plus(Outcome other) {
    long all = seconds + other.seconds;
    return new Outcome(
        all,
        lateSeconds + other.lateSeconds,
        (stateBytes * seconds + other.stateBytes * other.seconds) / Math.max(1, all),
        Math.max(worstLatency, other.worstLatency),
        checksum + other.checksum);
  }

  /** The percentage of seconds in which the bound was kept. */
  public double keptPercent() {
    return 100.0 * (seconds - lateSeconds) / seconds;
  }

  public boolean isSafe() {
    return keptPercent() >= SAFE_PERCENT;
  }
}
