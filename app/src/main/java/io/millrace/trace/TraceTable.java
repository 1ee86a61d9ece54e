package io.millrace.trace;

import static java.util.stream.Collectors.joining;

import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import io.millrace.table.Column;
import io.millrace.table.Table;
import io.millrace.trace.TraceFile.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the load in a table: which column holds it, and whether as rates, counts or events. */
final class TraceTable {
  private static final Pattern RATE =
      Words.any("rates?|[rqte]ps|throughput|load|(per|/) ?s(ec(ond)?)?");
  private static final Pattern PER_MINUTE = Words.any("rpm|(per|/) ?min(ute)?");
  private static final Pattern PER_HOUR = Words.any("(per|/) ?h(our|r)?");
  private static final Pattern COUNT =
      Words.any("counts?|cnt|records|events|requests|messages|hits");
  private static final Pattern TOTAL = Words.any("total|cumulative|counter|offset");
  private static final Pattern OF_AN_EVENT =
      Words.any("bytes|size|length|latency|duration|status|code|id|tokens|amount|price");
  private static final Pattern VALUE = Words.any("values?");

  /** Up to this many unevenly spaced rows are a schedule that someone wrote, and no event log. */
  private static final int WRITTEN_BY_HAND = 100;

  private final Table table;
  private final TraceFile file;
  private final TimeColumn clock;
  private final double[] times;

  TraceTable(Table table, TraceFile file) {
    this.table = table;
    this.file = file;
    clock = TimeColumn.in(table);
    times = clock.epochSeconds(table.size(), file.zone());
  }

  Trace read() {
    Optional<Column> found =
        file.rows().equals(Optional.of(Rows.EVENTS))
            ? Optional.empty()
            : file.column().map(table::column).or(this::loadColumn);
    if (found.isEmpty()) {
      return Points.ofEvents(table.name(), times).asRates();
    }
    Column column = found.get();
    double[] loads = loads(column);
    if (file.rows().isEmpty() && Words.in(column, TOTAL) && hardlyEverFalls(loads)) {
      throw new BadInput(
          ("%s: '%s' looks like a running total. Give its increase for each row instead, or say"
                  + " --rows counts if it is that already.")
              .formatted(table.name(), column.name()));
    }
    Points points = Points.of(table.name(), times, loads);
    if (points.repeatAnHour() && file.zone().isEmpty()) {
      throw new BadInput(
          table.name()
              + " has one hour twice, as when clocks go back. Name the zone with --time-zone, or"
              + " say --time-zone UTC to average the two.");
    }
    boolean counts = Words.in(column, COUNT) && !namesRate(column);
    if (file.rows().orElse(counts ? Rows.COUNTS : Rows.RATES) == Rows.COUNTS) {
      return points.asCounts();
    }
    double unit = Words.in(column, PER_MINUTE) ? 60 : Words.in(column, PER_HOUR) ? 3600 : 1;
    return points.asRates().times(1 / unit);
  }

  /** Empty when the rows are events. */
  private Optional<Column> loadColumn() {
    List<Column> others = table.columns().stream().filter(it -> !clock.uses(it)).toList();
    List<Column> numeric = others.stream().filter(Column::isNumeric).toList();
    List<Column> named =
        others.stream().filter(it -> namesRate(it) || Words.in(it, COUNT)).toList();
    boolean samples =
        file.rows().isPresent()
            || table.size() <= WRITTEN_BY_HAND
            || Points.areEvenlySpaced(table.name(), times);
    if (named.isEmpty() && samples) {
      named = others.stream().filter(it -> Words.in(it, VALUE)).toList();
    }
    List<Column> candidates = named.isEmpty() ? numeric : named;
    if (candidates.size() == 1
        && (!named.isEmpty() || (samples && !Words.in(candidates.get(0), OF_AN_EVENT)))) {
      return Optional.of(candidates.get(0));
    } else if (file.rows().isEmpty()
        && named.isEmpty()
        && (numeric.isEmpty() ? !isTimetable() : !samples && numeric.size() > 1)) {
      return Optional.empty();
    }
    throw new BadInput(
        ("%s does not show where its load is. Name the column with --column (it has: %s), or say"
                + " --rows events if each row is one record.")
            .formatted(table.name(), others.stream().map(Column::name).collect(joining(", "))));
  }

  /** One row for each tick of a clock is a series that has lost its values, and no event log. */
  private boolean isTimetable() {
    return Points.areEvenlySpaced(table.name(), times)
        && Arrays.stream(times).distinct().count() == times.length;
  }

  /** A counter falls only when it is reset. */
  private static boolean hardlyEverFalls(double[] loads) {
    long falls = IntStream.range(1, loads.length).filter(i -> loads[i] < loads[i - 1]).count();
    long rises = IntStream.range(1, loads.length).filter(i -> loads[i] > loads[i - 1]).count();
    return rises > 1 && 20 * falls < rises;
  }

  private static boolean namesRate(Column column) {
    return Words.in(column, RATE) || Words.in(column, PER_MINUTE) || Words.in(column, PER_HOUR);
  }

  private static double[] loads(Column column) {
    double[] loads = column.numbers();
    for (int row = 0; row < loads.length; row++) {
      if (loads[row] < 0) {
        throw column.problem(row, "is negative; leave the cell empty if the load is unknown");
      }
    }
    return loads;
  }
}
