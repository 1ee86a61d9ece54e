package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** A load over time: records a second at some moments, and straight lines between them. */
public final class Trace {
  private static final int POINTS = 6;

  private final Instant start;
  private final double[] seconds;
  private final double[] rates;

  /**
   * @param seconds since the start, rising from 0
   */
  public Trace(Instant start, double[] seconds, double[] rates) {
    if (seconds.length == 0 || seconds.length != rates.length || seconds[0] != 0) {
      throw new IllegalArgumentException("A trace needs a rate for each time, from second 0 on");
    }
    this.start = start;
    this.seconds = seconds.clone();
    this.rates = rates.clone();
  }

  /** Rates that lie a fixed step apart. */
  public static Trace every(Duration step, Instant start, double... rates) {
    double[] seconds = new double[rates.length];
    Arrays.setAll(seconds, i -> i * Units.seconds(step));
    return new Trace(start, seconds, rates);
  }

  public Instant start() {
    return start;
  }

  public Duration length() {
    return Units.duration(seconds[seconds.length - 1]);
  }

  /** The number of known moments. */
  public int size() {
    return seconds.length;
  }

  public double second(int index) {
    return seconds[index];
  }

  public double rate(int index) {
    return rates[index];
  }

  /** The rate so long after the start. Beyond either end it stays as it was there. */
  public double rateAt(double second) {
    int found = Arrays.binarySearch(seconds, second);
    if (found >= 0) {
      return rates[found];
    }
    int next = -found - 1;
    if (next == 0 || next == size()) {
      return rates[Math.min(next, size() - 1)];
    }
    double along = (second - seconds[next - 1]) / (seconds[next] - seconds[next - 1]);
    return rates[next - 1] + along * (rates[next] - rates[next - 1]);
  }

  /**
   * The mean rate between two seconds, from six points, which evens out the noise of fine traces.
   */
  public double meanRate(double from, double to) {
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
      sum += rateAt(from + (i + 0.5) * (to - from) / POINTS);
    }
    return sum / POINTS;
  }

  /** The seconds between the known moments around a second within the trace. */
  public double stepAt(double second) {
    int found = Arrays.binarySearch(seconds, second);
    int next = Math.min(size() - 1, found >= 0 ? found + 1 : -found - 1);
    return seconds[next] - seconds[Math.max(0, next - 1)];
  }

  /** The median of the seconds between known moments. */
  public double usualStep() {
    return Arrays.stream(seconds).map(this::stepAt).sorted().toArray()[size() / 2];
  }

  public Rate peak() {
    return new Rate(Arrays.stream(rates).max().orElseThrow());
  }

  public Trace times(double factor) {
    return new Trace(start, seconds, Arrays.stream(rates).map(rate -> rate * factor).toArray());
  }

  /** What follows {@code skip}, which must be less than the length, for at most so long. */
  public Trace span(Duration skip, Duration atMost) {
    double from = Units.seconds(skip);
    double to = Math.min(seconds[size() - 1], from + Units.seconds(atMost));
    DoubleStream inside = Arrays.stream(seconds).filter(it -> it > from && it < to);
    double[] kept = DoubleStream.concat(DoubleStream.of(from, to), inside).sorted().toArray();
    return new Trace(
        start.plus(skip),
        Arrays.stream(kept).map(it -> it - from).toArray(),
        Arrays.stream(kept).map(this::rateAt).toArray());
  }
}
