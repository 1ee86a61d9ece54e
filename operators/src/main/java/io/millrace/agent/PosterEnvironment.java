package io.millrace.agent;

import io.millrace.pack.PackingStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The environment of Liu and Gulisano's poster (ICPE 2025). D starts at the window size, and moves
 * by a tenth of it. The agent sees input rate, throughput, output rate, latency, the share of keys
 * that are not packed (n/c) and CPU, each as the line through its last seven one-second samples.
 *
 * <p>The reward is the square root of the fall in n/c, in percent, while latency is under the
 * bound, and 30 on every tenth step. An episode is lost at four thirds of the bound, as the
 * poster's is at 2 s. Rewards are given in units of that 30, and rates in tens of thousands, to
 * suit the network.
 */
final class PosterEnvironment implements Environment {
  private static final int SAMPLES = 7;
  private static final int MEASURES = 6;
  private static final int LATENCY = 3;
  private static final double RATE_UNIT = 10_000;
  private static final double BONUS = 30;

  /** Newest last. */
  private final List<double[]> samples = new ArrayList<>();

  private @Nullable PackingStatus sampled;
  private double queuedSeconds;

  @Override
  public int observations() {
    return 2 * MEASURES;
  }

  @Override
  public int levels() {
    return 10;
  }

  @Override
  public int firstLevel() {
    return 0;
  }

  @Override
  public double discount() {
    return 0.99;
  }

  @Override
  public boolean watch(PackingStatus status) {
    if (sampled == null) {
      sampled = status;
    } else if (Alignment.EL_OB.allows(sampled, status)) {
      if (samples.size() == SAMPLES) {
        samples.remove(0);
      }
      samples.add(sample(sampled, status));
      sampled = status;
    }
    return !samples.isEmpty();
  }

  @Override
  public double[] observe(PackingStatus status, int level, Duration bound) {
    double[] lines = new double[observations()];
    double middle = (samples.size() - 1) / 2.0;
    for (int measure = 0; measure < MEASURES; measure++) {
      double unit = measure == LATENCY ? seconds(bound) : 1;
      double mean = 0;
      double covariance = 0;
      double variance = 0;
      for (int i = 0; i < samples.size(); i++) {
        double value = samples.get(i)[measure] / unit;
        mean += value / samples.size();
        covariance += (i - middle) * value;
        variance += (i - middle) * (i - middle);
      }
      double slope = variance == 0 ? 0 : covariance / variance;
      lines[2 * measure] = slope;
      lines[2 * measure + 1] = mean - slope * middle;
    }
    return lines;
  }

  @Override
  public double reward(PackingStatus before, PackingStatus after, long step, Duration bound) {
    double fall = 100 * Math.max(0, before.unpackedShare() - after.unpackedShare());
    double packed = latency(after) < seconds(bound) ? Math.sqrt(fall) : 0;
    double survived = step % 10 == 0 && !isLost(after, bound) ? BONUS : 0;
    return (packed + survived) / BONUS;
  }

  @Override
  public boolean isLost(PackingStatus status, Duration bound) {
    return latency(status) > seconds(bound) * 4 / 3;
  }

  @Override
  public Duration idle(PackingStatus status, int level, Duration bound) {
    return Duration.ofMillis(status.costs().size().toMillis() / levels() * (levels() - level));
  }

  private double[] sample(PackingStatus from, PackingStatus to) {
    double clock = seconds(to.elapsed().minus(from.elapsed()));
    double events = ((double) to.time() - from.time()) / 1000;
    double busy = seconds(to.busyTime().minus(from.busyTime()));
    double records = (to.records() - from.records()) / RATE_UNIT;
    queuedSeconds = Math.max(0, queuedSeconds + busy - events);
    return new double[] {
      records / Math.max(1, events),
      records / clock,
      (to.results() - from.results()) / RATE_UNIT / clock,
      latency(to),
      to.unpackedShare(),
      busy / clock
    };
  }

  /** A queue holds the last firing's time too, so the two are not added. */
  private double latency(PackingStatus status) {
    return Math.max(queuedSeconds, seconds(status.outputLatency()));
  }

  private static double seconds(Duration time) {
    return time.toNanos() / 1e9;
  }
}
