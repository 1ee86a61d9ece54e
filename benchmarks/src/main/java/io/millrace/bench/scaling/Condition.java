package io.millrace.bench.scaling;

import io.millrace.job.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** What a span is replayed under, and the most that our waste may be of the tuned peer's. */
enum Condition {
  PLAIN(0, 30, 60, 0.5),
  NOISY(0.1, 30, 60, 0.7),
  SLOW_RESTART(0, 120, 180, 0.7);

  private static final Duration STEP = Duration.ofSeconds(10);
  private static final long SEED = 20;

  private final double noise;
  private final int restartSeconds;
  private final int objectiveSeconds;
  final double target;

  Condition(double noise, int restartSeconds, int objectiveSeconds, double target) {
    this.noise = noise;
    this.restartSeconds = restartSeconds;
    this.objectiveSeconds = objectiveSeconds;
    this.target = target;
  }

  Duration restart() {
    return Duration.ofSeconds(restartSeconds);
  }

  Duration objective() {
    return Duration.ofSeconds(objectiveSeconds);
  }

  /** Each step's rate gets Gaussian noise of its own. */
  Trace applyTo(Trace load) {
    Random random = new Random(SEED);
    double[] rates = new double[Math.toIntExact(load.length().dividedBy(STEP)) + 1];
    Arrays.setAll(
        rates,
        i ->
            load.rateAt((double) i * STEP.toSeconds())
                * Math.max(0, 1 + noise * random.nextGaussian()));
    return Trace.every(STEP, load.start(), rates);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
