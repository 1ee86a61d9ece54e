package io.millrace.workload.load;

import static java.util.stream.Collectors.joining;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A rate that follows straight lines between given points, and holds the last point's value from
 * then on. Two points close together make a jump.
 */
public final class Schedule implements Rate {
  /** The rate at one time since the start. */
  public record Point(Duration time, double perSecond) {}

  private final double[] times;
  private final double[] rates;
  private final double[] totals;

  /** The points start at time 0, and each is at least a millisecond later than the one before. */
  public Schedule(List<Point> points) {
    times = points.stream().mapToDouble(point -> point.time().toMillis() / 1000.0).toArray();
    rates = points.stream().mapToDouble(Point::perSecond).toArray();
    RateText.checkRates(rates);
    checkArgument(times.length > 0 && times[0] == 0, "A schedule must start at 0s.");
    totals = new double[times.length];
    for (int i = 1; i < times.length; i++) {
      checkArgument(times[i] > times[i - 1], "Point %s must be later than point %s.", i + 1, i);
      totals[i] = totals[i - 1] + (times[i] - times[i - 1]) * (rates[i - 1] + rates[i]) / 2;
    }
  }

  @Override
  public double perSecondAt(double seconds) {
    return interpolate(lastPointBy(seconds), seconds);
  }

  @Override
  public double recordsBy(double seconds) {
    int i = lastPointBy(seconds);
    return totals[i] + (seconds - times[i]) * (rates[i] + interpolate(i, seconds)) / 2;
  }

  private int lastPointBy(double seconds) {
    int found = Arrays.binarySearch(times, seconds);
    return found >= 0 ? found : -found - 2;
  }

  private double interpolate(int i, double seconds) {
    if (i == times.length - 1) {
      return rates[i];
    }
    return rates[i] + (rates[i + 1] - rates[i]) * (seconds - times[i]) / (times[i + 1] - times[i]);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Schedule that
        && Arrays.equals(times, that.times)
        && Arrays.equals(rates, that.rates);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(times) + Arrays.hashCode(rates);
  }

  @Override
  public String toString() {
    return IntStream.range(0, times.length)
        .mapToObj(
            i ->
                RateText.of(Duration.ofMillis(Math.round(times[i] * 1000)))
                    + "="
                    + RateText.of(rates[i]))
        .collect(joining(",", "schedule:", ""));
  }
}
