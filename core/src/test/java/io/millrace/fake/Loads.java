package io.millrace.fake;

import io.millrace.job.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Made-up loads, with a rate every ten seconds from {@link FakeJob#START}, which is a Tuesday. */
public final class Loads {
  public static final double HOUR = 3600;
  public static final double DAY = 24 * HOUR;

  private Loads() {}

  public static Trace of(double seconds, DoubleUnaryOperator rate) {
    double[] rates = new double[(int) (seconds / 10) + 1];
    Arrays.setAll(rates, step -> rate.applyAsDouble(10.0 * step));
    return Trace.every(Duration.ofSeconds(10), FakeJob.START, rates);
  }

  /** From 5,000 a second at midnight to 25,000 at noon, with 3% of noise. */
  public static Trace days(double days, long seed) {
    Random noise = new Random(seed);
    return of(
        days * DAY,
        second ->
            (15_000 - 10_000 * Math.cos(2 * Math.PI * second / DAY))
                * (1 + 0.03 * noise.nextGaussian()));
  }
}
