package io.millrace.trace;

import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import io.millrace.job.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Values at distinct times, in order, made from rows that may be unsorted, repeated or empty. */
final class Points {
  private static final Duration LONGEST = Duration.ofDays(3660);

  /** Clocks that go back repeat a few times. If more rows disagree, they are several series. */
  private static final double MOST_CONFLICTS = 0.2;

  /** Events are counted in bins that hold about this many, so that chance is not read as load. */
  private static final double EVENTS_PER_BIN = 30;

  private static final int[] BIN_SECONDS = {1, 10, 60, 300, 3600};
  private static final int NEIGHBOURS = 4;
  private static final double HOUR = 3600;

  private final double[] times;
  private final double[] values;

  private final DoubleSummaryStatistics disputed;

  private Points(String file, double[] times, double[] values, DoubleSummaryStatistics disputed) {
    if (times.length < 2) {
      throw new BadInput(file + " has a load for fewer than two times; a trace needs more.");
    }
    this.times = times;
    this.values = values;
    this.disputed = disputed;
  }

  /** Rows without a value are left out. Different values for one time are averaged. */
  static Points of(String file, double[] times, double[] values) {
    int[] rows =
        IntStream.range(0, times.length)
            .filter(row -> !Double.isNaN(times[row] + values[row]))
            .boxed()
            .sorted(Comparator.comparingDouble(row -> times[row]))
            .mapToInt(row -> row)
            .toArray();
    double[] distinct = distinct(file, Arrays.stream(rows).mapToDouble(it -> times[it]).toArray());
    double[] means = new double[distinct.length];
    DoubleSummaryStatistics disputed = new DoubleSummaryStatistics();
    for (int i = 0, next = 0; i < distinct.length; i++) {
      int first = next;
      double above = 0;
      for (; next < rows.length && times[rows[next]] == distinct[i]; next++) {
        above += values[rows[next]] - values[rows[first]];
      }
      means[i] = values[rows[first]] + above / (next - first);
      if (above != 0) {
        disputed.accept(distinct[i]);
      }
    }
    if (disputed.getCount() > MOST_CONFLICTS * distinct.length) {
      throw new BadInput(
          ("%s has different values for the same time, %d times over. If it holds several series,"
                  + " add them up first; if each row is one record, say --rows events.")
              .formatted(file, disputed.getCount()));
    }
    return new Points(file, distinct, means, disputed);
  }

  /** The rate of events. The last bin, which the end of the file cuts short, is left out. */
  static Points ofEvents(String file, double[] times) {
    double[] distinct = distinct(file, times);
    double span = distinct.length == 0 ? 0 : distinct[distinct.length - 1] - distinct[0];
    double wanted = Math.min(EVENTS_PER_BIN * span / times.length, span / 10);
    double resolution = distinct.length < 2 ? 1 : Arrays.stream(gaps(distinct)).min().orElseThrow();
    int round = Arrays.stream(BIN_SECONDS).filter(it -> it >= wanted).findFirst().orElse(3600);
    double bin = Math.ceil(round / Math.max(1, resolution)) * Math.max(1, resolution);
    double[] rates = new double[(int) (span / bin)];
    for (double time : times) {
      double index = Math.floor((time - distinct[0]) / bin);
      if (index < rates.length) {
        rates[(int) index]++;
      }
    }
    double[] starts = new double[rates.length];
    Arrays.setAll(starts, i -> distinct[0] + i * bin);
    return new Points(
        file,
        starts,
        Arrays.stream(rates).map(it -> it / bin).toArray(),
        new DoubleSummaryStatistics());
  }

  /** Whether most times lie one fixed step apart, as a monitor's do and events' do not. */
  static boolean areEvenlySpaced(String file, double[] times) {
    double[] gaps = gaps(distinct(file, times));
    double step = gaps.length == 0 ? 0 : median(gaps);
    return 2 * Arrays.stream(gaps).filter(gap -> Math.abs(gap / step - 1) < 0.1).count()
        >= gaps.length;
  }

  /** Whether the times that have two different values fill just one hour. */
  boolean repeatAnHour() {
    double step = median(gaps(times));
    return disputed.getCount() > 1
        && disputed.getCount() * step > HOUR / 2
        && disputed.getMax() - disputed.getMin() < HOUR;
  }

  /** Divides counts by the step around them, which a missing row does not lengthen. */
  Trace asCounts() {
    double[] gaps = gaps(times);
    double[] rates = new double[times.length];
    for (int i = 0; i < rates.length; i++) {
      int to = Math.min(gaps.length, i + NEIGHBOURS + 1);
      rates[i] = values[i] / median(Arrays.copyOfRange(gaps, Math.max(0, i - NEIGHBOURS), to));
    }
    return trace(rates);
  }

  Trace asRates() {
    return trace(values);
  }

  private Trace trace(double[] rates) {
    Instant start = Instant.EPOCH.plus(Units.duration(times[0]));
    return new Trace(start, Arrays.stream(times).map(it -> it - times[0]).toArray(), rates);
  }

  private static double[] distinct(String file, double[] times) {
    double[] sorted = Arrays.stream(times).filter(it -> !Double.isNaN(it)).sorted().toArray();
    if (sorted.length > 0 && sorted[sorted.length - 1] - sorted[0] > LONGEST.toSeconds()) {
      throw new BadInput(file + " spans more than ten years; look for a mistyped time.");
    }
    return IntStream.range(0, sorted.length)
        .filter(i -> i == 0 || sorted[i] > sorted[i - 1])
        .mapToDouble(i -> sorted[i])
        .toArray();
  }

  private static double[] gaps(double[] times) {
    return IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]).toArray();
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[(values.length - 1) / 2];
  }
}
