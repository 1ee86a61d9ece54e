package io.millrace.trace;

import io.millrace.error.BadInput;
import io.millrace.table.Column;
import io.millrace.table.Table;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a table keeps its times: as dates, as numbers, or as a date beside a time of day.
 *
 * @param timeOfDay the column that completes the dates of {@code column}
 */
record TimeColumn(Column column, Optional<Column> timeOfDay) {
  private static final Pattern TIME =
      Words.any(
          "(?<!per"
              + " |/)(time(stamp)?|date(time)?|ts|t|epoch|period|elapsed|sec(ond)?s?|min(ute)?s?|hours?)");
  private static final Pattern MILLIS = Words.any("ms|millis(econds?)?");
  private static final Pattern SECONDS = Words.any("s|sec(ond)?s?");
  private static final Pattern MINUTES = Words.any("min(ute)?s?");
  private static final Pattern HOURS = Words.any("h|hours?");

  /** As epoch seconds this is the year 5138, so a larger number counts a smaller unit. */
  private static final double TOO_LATE = 1e11;

  /** A spreadsheet's day numbers for 1970, 2000 and 2100. */
  private static final double DAY_1970 = 25_569;

  private static final double DAY_2000 = 36_526;
  private static final double DAY_2100 = 73_051;

  static TimeColumn in(Table table) {
    List<Column> filled = table.columns().stream().filter(it -> !it.isEmpty()).toList();
    Optional<Column> dates = filled.stream().filter(it -> Dates.isDate(first(it))).findFirst();
    Optional<Column> clock = filled.stream().filter(it -> Dates.isTime(first(it))).findFirst();
    if (dates.isPresent()) {
      return new TimeColumn(dates.get(), clock.filter(it -> !first(dates.get()).contains(":")));
    }
    return clock
        .or(() -> filled.stream().filter(it -> Words.in(it, TIME)).findFirst())
        .or(
            () ->
                filled.stream()
                    .limit(1)
                    .filter(it -> !table.hasHeader() || filled.size() == 2)
                    .findFirst())
        .map(it -> new TimeColumn(it, Optional.empty()))
        .orElseThrow(
            () ->
                new BadInput(
                    "%s has no column of times among %s; call it 'time'."
                        .formatted(table.name(), table.columnNames())));
  }

  boolean uses(Column other) {
    return column.equals(other) || timeOfDay.equals(Optional.of(other));
  }

  /** NaN for a row without a time. */
  double[] epochSeconds(int rows, Optional<ZoneId> zone) {
    return column.isNumeric() ? fromNumbers() : new Dates(this, rows, zone).epochSeconds();
  }

  String text(int row) {
    return column.text(row) + timeOfDay.map(it -> " " + it.text(row)).orElse("");
  }

  private double[] fromNumbers() {
    double[] numbers = column.numbers();
    DoubleSummaryStatistics range =
        Arrays.stream(numbers).filter(it -> !Double.isNaN(it)).summaryStatistics();
    double perSecond = 1;
    while (range.getMin() / perSecond > TOO_LATE) {
      perSecond *= 1000;
    }
    if (perSecond > 1 || Words.in(column, MILLIS)) {
      double divisor = Math.max(1000, perSecond);
      return Arrays.stream(numbers).map(it -> it / divisor).toArray();
    }
    double unit = Words.in(column, MINUTES) ? 60 : Words.in(column, HOURS) ? 3600 : 1;
    boolean dayNumbers =
        unit == 1
            && !Words.in(column, SECONDS)
            && range.getMin() >= DAY_2000
            && range.getMax() < DAY_2100
            && range.getMax() - range.getMin() < range.getCount() / 2.0;
    return Arrays.stream(numbers)
        .map(it -> dayNumbers ? (double) Math.round((it - DAY_1970) * 86_400) : it * unit)
        .toArray();
  }

  private static String first(Column column) {
    return column.text(
        IntStream.iterate(0, row -> row + 1)
            .filter(row -> !column.isGap(row))
            .findFirst()
            .orElseThrow());
  }
}
