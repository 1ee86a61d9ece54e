package io.millrace.scale.forecast;

import io.millrace.job.Rate;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The load of the next eight hours: one expected path, and equally likely ways to miss it. */
public final class Forecast {
  public static final Duration HORIZON = Units.duration(Leads.end(Leads.COUNT - 1));

  /** How long a scenario's peak lasts. */
  public static final double PEAK_SECONDS = 60.0 * Minutes.PEAK;

  /**
   * The factors by which the truth differs from what is expected, for each of the {@link Leads}.
   */
  public static final class Scenario {
    private final double[] means;
    private final double[] peaks;

    Scenario(double[] means, double[] peaks) {
      this.means = means;
      this.peaks = peaks;
    }

    public double mean(int lead) {
      return means[lead];
    }

    public double peak(int lead) {
      return peaks[lead];
    }
  }

  private final double[] expected;
  private final List<Scenario> scenarios;

  Forecast(double[] expected, List<Scenario> scenarios) {
    this.expected = expected;
    this.scenarios = scenarios;
  }

  /** The records a second that are expected so many seconds from now. */
  public double expected(double second) {
    int next = Leads.holding(second);
    next += second > Leads.middle(next) ? 1 : 0;
    if (next == 0 || next == Leads.COUNT) {
      return expected[Math.min(next, Leads.COUNT - 1)];
    }
    double along =
        (second - Leads.middle(next - 1)) / (Leads.middle(next) - Leads.middle(next - 1));
    return expected[next - 1] + along * (expected[next] - expected[next - 1]);
  }

  public List<Scenario> scenarios() {
    return scenarios;
  }

  /** The rate that the load stays below, with this probability, at some time from now. */
  public Rate quantile(Duration ahead, double probability) {
    double second = Units.seconds(ahead);
    return quantile(it -> expected(second) * it.mean(Leads.holding(second)), probability);
  }

  /** The rate that the load stays below, with this probability, all the time until then. */
  public Rate peak(Duration within, double probability) {
    int last = Leads.holding(Units.seconds(within));
    return quantile(
        scenario -> {
          double peak = 0;
          for (int lead = 0; lead <= last; lead++) {
            peak = Math.max(peak, expected[lead] * scenario.peak(lead));
          }
          return peak;
        },
        probability);
  }

  /** The same course, for a load that has turned out to be at another rate. */
  public Forecast startingAt(double rate) {
    double[] scaled = new double[expected.length];
    for (int lead = 0; lead < scaled.length; lead++) {
      scaled[lead] = expected[0] > 0 ? rate * expected[lead] / expected[0] : rate;
    }
    return new Forecast(scaled, scenarios);
  }

  private Rate quantile(ToDoubleFunction<Scenario> rate, double probability) {
    double[] sorted = scenarios.stream().mapToDouble(rate).sorted().toArray();
    return new Rate(sorted[Math.min(sorted.length - 1, (int) (probability * sorted.length))]);
  }
}
