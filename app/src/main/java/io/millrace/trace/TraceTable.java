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

/** Finds the load in a table: which column holds it, and whether as rates, counts or events. */
final class TraceTable {
  private static final Pattern RATE =
      Words.any("rates?|[rqte]ps|throughput|load|(per|/) ?s(ec(ond)?)?");
  private static final Pattern PER_MINUTE = Words.any("rpm|(per|/) ?min(ute)?");
  private static final Pattern PER_HOUR = Words.any("(per|/) ?h(our|r)?");
  private static final Pattern COUNT =
      Words.any("counts?|cnt|records|events|requests|messages|hits");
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
    Points points = Points.of(table.name(), times, loads(column));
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
    if (candidates.size() == 1 && (samples || !named.isEmpty())) {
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
