package io.millrace.agent;

import io.millrace.pack.PackingStatus;
import java.time.Duration;

/**
 * The level is the share of the latency bound that packing may spend, in twentieths. So a step is
 * as fine as the job needs, and means the same in every job. So do the observations, which are all
 * shares of the bound. The reward is
 *
 * <pre>
 *   3 ln(bytes before / bytes after) - 10 max(0, latency / bound - 0.92)
 * </pre>
 *
 * with either term limited to 3.
 */
final class BudgetEnvironment implements Environment {
  private static final double STEP = 0.05;
  private static final double SAFE = 0.92;
  private static final double LIMIT = 3;

  @Override
  public int observations() {
    return 6;
  }

  @Override
  public int levels() {
    return 18;
  }

  @Override
  public int firstLevel() {
    return 10;
  }

  @Override
  public double discount() {
    return 0.8;
  }

  @Override
  public boolean watch(PackingStatus status) {
    return status.costs().firings() > 0;
  }

  @Override
  public double[] observe(PackingStatus status, int level, Duration bound) {
    double budget = level * STEP;
    double unpacked = status.costs().unpacked(bound);
    double allPacking = status.costs().packed(bound) - unpacked;
    return new double[] {
      limited(4 * (latency(status, bound) - SAFE)),
      limited(4 * (unpacked + Math.min(budget, allPacking) - SAFE)),
      limited(4 * (allPacking - budget)),
      limited(2 * unpacked),
      2 * budget,
      status.unpackedShare()
    };
  }

  @Override
  public double reward(PackingStatus before, PackingStatus after, long step, Duration bound) {
    double saved = Math.log((before.stateBytes() + 1.0) / (after.stateBytes() + 1.0));
    return limited(3 * saved) - limited(10 * Math.max(0, latency(after, bound) - SAFE));
  }

  @Override
  public boolean isLost(PackingStatus status, Duration bound) {
    return false;
  }

  @Override
  public Duration idle(PackingStatus status, int level, Duration bound) {
    return status.costs().leastIdle(bound, level * STEP);
  }

  private static double latency(PackingStatus status, Duration bound) {
    return (double) status.outputLatency().toNanos() / bound.toNanos();
  }

  private static double limited(double value) {
    return Math.max(-LIMIT, Math.min(LIMIT, value));
  }
}
