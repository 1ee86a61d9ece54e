package io.millrace.scale.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How some past forecasts missed, lead by lead. Laid over the present forecast, each is a way in
 * which the future may go, bursts included. Until there are enough, random walks stand in.
 */
final class Misses {
  private static final int MOST = 40;
  private static final int FIRST_STRIDE_MINUTES = 5;
  private static final int LONGEST_STRIDE_MINUTES = 160;

  /** The stand-ins' errors after an hour. */
  private static final double[] ASSUMED = {-0.15, 0.15, -0.08, 0.08, -0.03, 0.03, 0.25, -0.2};

  /** A forecast counts once this many leads have come true. */
  private static final int LEADS_TO_COUNT = 6;

  /** An error that is still to come is taken to grow with the lead to this power. */
  private static final double GROWTH = 0.3;

  /** Errors widen with the recent ones to this power, by at most this factor. */
  private static final double WIDENING = 0.5;

  private static final double WIDEST = 4;

  /** One forecast, and by what factors the truth has differed from it so far. */
  private static final class Miss {
    final long minute;
    final double[] expected;
    final double floor;
    final double unrest;
    final double[] means = new double[Leads.COUNT];
    final double[] peaks = new double[Leads.COUNT];
    int known;

    Miss(long minute, double[] expected, double floor, double unrest) {
      this.minute = minute;
      this.expected = expected;
      this.floor = floor;
      this.unrest = unrest;
    }
  }

  private final List<Miss> misses = new ArrayList<>();
  private int stride = FIRST_STRIDE_MINUTES;

  boolean wants(long minute) {
    return misses.isEmpty() || Math.abs(minute - misses.get(misses.size() - 1).minute) >= stride;
  }

  /** Keeps a forecast. As history grows, the kept ones are spread over more of it. */
  void keep(long minute, double[] expected, double floor, double unrest) {
    if (misses.size() == MOST && stride < LONGEST_STRIDE_MINUTES) {
      stride *= 2;
      IntStream.range(0, MOST / 2).forEach(misses::remove);
    } else if (misses.size() == MOST) {
      misses.remove(0);
    }
    misses.add(new Miss(minute, expected, floor, unrest));
  }

  /** Holds the forecasts against the leads that end as this minute begins. */
  void check(long minute, Minutes minutes, double unbrokenSince) {
    for (Miss miss : misses) {
      int lead = miss.known;
      if (lead < Leads.COUNT
          && miss.minute > unbrokenSince
          && miss.minute + Leads.endMinute(lead) == minute) {
        long from = miss.minute + Leads.firstMinute(lead);
        double expected = miss.expected[lead] + miss.floor;
        double mean = (minutes.mean(from, minute) + miss.floor) / expected;
        double peak = (minutes.peak(from, minute) + miss.floor) / expected;
        for (int later = lead; later < Leads.COUNT; later++) {
          double growth = Math.pow(Leads.end(later) / Leads.end(lead), GROWTH);
          miss.means[later] = widened(mean, growth);
          miss.peaks[later] = widened(peak, growth);
        }
        miss.known++;
      }
    }
  }

  /**
   * @param unrest the size of the recent errors
   */
  List<Forecast.Scenario> scenarios(double unrest) {
    List<Forecast.Scenario> scenarios = new ArrayList<>();
    for (Miss miss : misses) {
      if (miss.known >= LEADS_TO_COUNT) {
        double factor =
            Math.max(1 / WIDEST, Math.min(WIDEST, Math.pow(unrest / miss.unrest, WIDENING)));
        scenarios.add(
            new Forecast.Scenario(widened(miss.means, factor), widened(miss.peaks, factor)));
      }
    }
    for (int i = 0; i < ASSUMED.length && scenarios.size() < MOST / 3; i++) {
      double error = ASSUMED[i];
      double[] walk = new double[Leads.COUNT];
      Arrays.setAll(walk, lead -> Math.exp(error * Math.sqrt(Leads.middle(lead) / 3600)));
      scenarios.add(new Forecast.Scenario(walk, walk));
    }
    return scenarios;
  }

  private static double[] widened(double[] ratios, double factor) {
    double[] widened = new double[ratios.length];
    for (int i = 0; i < ratios.length; i++) {
      widened[i] = widened(ratios[i], factor);
    }
    return widened;
  }

  private static double widened(double ratio, double factor) {
    return ratio >= 1 ? 1 + (ratio - 1) * factor : 1 / (1 + (1 / ratio - 1) * factor);
  }
}
