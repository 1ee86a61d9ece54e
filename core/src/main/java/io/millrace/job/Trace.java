package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** A load over time: records a second at some moments, and straight lines between them. */
public final class Trace {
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
