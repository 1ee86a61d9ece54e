package io.millrace.scale.forecast;

import io.millrace.job.Trace;
import io.millrace.job.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/**
 * Watches a load, and forecasts it. It sees nothing but the past, and is of use from the first
 * minute: see {@link Expectation} for the path and {@link Misses} for the uncertainty around it.
 */
public final class Forecaster {
  /** A longer gap is not bridged: what was learned stays, and the present is found anew. */
  private static final double LONGEST_GAP_SECONDS = 900;

  private static final Duration LONGEST_SEED = Duration.ofDays(28);
  private static final int MINUTES_A_DAY = 24 * 60;
  private static final double JITTER_SECONDS = 1800;
  private static final double LARGEST_JITTER = 0.5;

  private final Minutes minutes = new Minutes();
  private final Seasons seasons = new Seasons();
  private final Expectation expectation = new Expectation(minutes, seasons);
  private final Misses misses = new Misses();
  private final double[] dailyPeaks = new double[8];
  private Averages averages = new Averages();
  private double now = Double.NEGATIVE_INFINITY;
  private double unbrokenSince;
  private double latest;
  private double inMinute;
  private double experience;
  private double jitter;

  /** Learns from a load that was recorded earlier, of which the last four weeks count. */
  public void seed(Trace past) {
    double length = Units.seconds(past.length());
    double second = Math.max(0, length - (double) LONGEST_SEED.toSeconds());
    double longestGap = Math.max(LONGEST_GAP_SECONDS, 3 * past.usualStep());
    for (; second + 60 <= length; second += 60) {
      if (past.stepAt(second) <= longestGap) {
        add(past.start().plus(Units.duration(second + 60)), 60, past.meanRate(second, second + 60));
      }
    }
  }

  /** Takes the mean rate of the seconds that end at a time. */
  public void add(Instant at, double seconds, double rate) {
    double end = (double) at.toEpochMilli() / 1000;
    double unseen = end - seconds - now;
    if (unseen > LONGEST_GAP_SECONDS || end <= now) {
      averages = new Averages();
      now = end - seconds;
      unbrokenSince = now;
      inMinute = rate * (now - 60 * Math.floor(now / 60));
    } else if (unseen > seconds) {
      advance(end - seconds, (latest + rate) / 2);
    } else {
      double change =
          Math.min(LARGEST_JITTER, Math.abs(rate - latest) / (averages.level() + averages.floor()));
      jitter += (change * change / 2 * seconds - jitter) * Math.min(1, seconds / JITTER_SECONDS);
    }
    advance(end, rate);
    latest = rate;
    experience = Math.max(experience, now - unbrokenSince);
  }

  /** The longest time that it has watched without a gap, seeds included. */
  public Duration experience() {
    return Units.duration(experience);
  }

  /** The mean rate of about the last half day. */
  public double usualRate() {
    return averages.usual();
  }

  /** The highest rate of a minute today and in the seven days before. */
  public double peakOfTheWeek() {
    return Arrays.stream(dailyPeaks).max().orElseThrow();
  }

  /** The noise from one sample to the next: the relative variance of the mean over one second. */
  public double jitter() {
    return jitter;
  }

  /** The records a second that are expected in the next minute. */
  public double nextMinute() {
    return expectation.rate(expectation.origin(now / 60, averages), 0);
  }

  public Forecast forecast() {
    return new Forecast(
        expectation.path(expectation.origin(now / 60, averages)),
        misses.scenarios(expectation.unrest()));
  }

  private void advance(double end, double rate) {
    while (now < end) {
      long minute = (long) Math.floor(now / 60);
      double boundary = 60.0 * (double) (minute + 1);
      double until = Math.min(end, boundary);
      averages.add(until - now, rate);
      inMinute += rate * (until - now);
      now = until;
      if (until == boundary) {
        minutes.set(minute, inMinute / 60);
        notePeak(minute, inMinute / 60);
        inMinute = 0;
        begin(minute + 1);
      }
    }
  }

  private void notePeak(long minute, double rate) {
    int day = Math.floorMod(Math.floorDiv(minute, MINUTES_A_DAY), dailyPeaks.length);
    dailyPeaks[day] = minute % MINUTES_A_DAY == 0 ? rate : Math.max(rate, dailyPeaks[day]);
  }

  private void begin(long minute) {
    int bin = Cycle.BIN_MINUTES;
    if (minute % bin == 0 && now - unbrokenSince >= 2 * 60 * bin) {
      double before = minutes.mean(minute - 2L * bin, minute - bin) + averages.floor();
      double after = minutes.mean(minute - bin, minute) + averages.floor();
      seasons.add(minute / bin - 1, Math.log(after / before));
    }
    Expectation.Origin origin = expectation.origin((double) minute, averages);
    expectation.learn(origin, unbrokenSince / 60);
    misses.check(minute, minutes, unbrokenSince / 60);
    if (misses.wants(minute)) {
      misses.keep(minute, expectation.path(origin), origin.floor(), origin.unrest());
    }
  }
}
