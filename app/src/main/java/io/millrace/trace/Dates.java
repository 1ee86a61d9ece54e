package io.millrace.trace;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.text.Normalizer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a column of dates. Where day and month could be either way round, it does not guess. */
final class Dates {
  private static final List<DateTimeFormatter> UNAMBIGUOUS =
      formats(
          "uuuu-M-d",
          "uuuu/M/d",
          "uuuu.M.d",
          "d.M.uuuu",
          "d.M.uu",
          "[EEE, ]d MMM uuuu",
          "d MMMM uuuu",
          "d-MMM-uuuu",
          "d-MMM-uu",
          "d/MMM/uuuu",
          "MMM d[,] uuuu",
          "MMMM d[,] uuuu");
  private static final List<DateTimeFormatter> DAY_FIRST =
      formats("d/M/uuuu", "d/M/uu", "d-M-uuuu");
  private static final List<DateTimeFormatter> MONTH_FIRST =
      formats("M/d/uuuu", "M/d/uu", "M-d-uuuu");
  private static final List<DateTimeFormatter> TIME_ALONE = formats("");

  private final TimeColumn times;
  private final int rows;
  private final Optional<ZoneId> zone;
  private int unreadRow;

  Dates(TimeColumn times, int rows, Optional<ZoneId> zone) {
    this.times = times;
    this.rows = rows;
    this.zone = zone;
  }

  static boolean isDate(String text) {
    return Stream.of(UNAMBIGUOUS, DAY_FIRST, MONTH_FIRST)
        .anyMatch(formats -> parse(text, new ArrayList<>(formats)).isPresent());
  }

  static boolean isTime(String text) {
    return parse(text, new ArrayList<>(TIME_ALONE)).isPresent();
  }

  double[] epochSeconds() {
    Optional<double[]> dayFirst = read(UNAMBIGUOUS, DAY_FIRST);
    Optional<double[]> monthFirst = read(UNAMBIGUOUS, MONTH_FIRST);
    if (dayFirst.isPresent() && monthFirst.isPresent()) {
      int row = Arrays.mismatch(dayFirst.get(), monthFirst.get());
      if (row >= 0) {
        throw times
            .column()
            .problem(row, "could have the day or the month first; write dates as 2024-01-31");
      }
    }
    return dayFirst
        .or(() -> monthFirst)
        .or(() -> read(TIME_ALONE, List.of()))
        .orElseThrow(
            () ->
                times
                    .column()
                    .problem(
                        unreadRow,
                        "is not a time like the others; write it as 2024-01-31 18:30:00"));
  }

  private Optional<double[]> read(List<DateTimeFormatter> some, List<DateTimeFormatter> more) {
    List<DateTimeFormatter> formats = new ArrayList<>(some);
    formats.addAll(more);
    double[] seconds = new double[rows];
    Arrays.fill(seconds, Double.NaN);
    Optional<Boolean> zoned = Optional.empty();
    double previous = Double.NEGATIVE_INFINITY;
    for (int row : IntStream.range(0, rows).filter(it -> !times.column().isGap(it)).toArray()) {
      Optional<TemporalAccessor> time = parse(times.text(row), formats);
      if (time.isEmpty()) {
        unreadRow = Math.max(unreadRow, row);
        return Optional.empty();
      }
      boolean hasZone = time.get().query(TemporalQueries.zone()) != null;
      if (zoned.orElse(hasZone) != hasZone && zone.isEmpty()) {
        throw times
            .column()
            .problem(
                row, "mixes times with and without a zone; give --time-zone for those without");
      }
      zoned = Optional.of(hasZone);
      previous = epochSecond(time.get(), previous);
      seconds[row] = previous;
    }
    return Optional.of(seconds);
  }

  /** In the hour that clocks repeat, a time before the previous row's is the second round. */
  private double epochSecond(TemporalAccessor time, double previous) {
    ZonedDateTime read =
        ZonedDateTime.of(
            Objects.requireNonNullElse(time.query(TemporalQueries.localDate()), LocalDate.EPOCH),
            Objects.requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIN),
            Objects.requireNonNullElse(
                time.query(TemporalQueries.zone()), zone.orElse(ZoneOffset.UTC)));
    ZonedDateTime meant =
        read.toEpochSecond() + 1 < previous ? read.withLaterOffsetAtOverlap() : read;
    return meant.toEpochSecond() + meant.getNano() / 1e9;
  }

  /** Moves the format that fits to the front, since the next cell is likely to have it too. */
  private static Optional<TemporalAccessor> parse(String text, List<DateTimeFormatter> formats) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
    for (int i = 0; i < formats.size(); i++) {
      try {
        TemporalAccessor time = formats.get(i).parse(plain);
        formats.add(0, formats.remove(i));
        return Optional.of(time);
      } catch (DateTimeParseException otherFormat) {
        // The next format may fit.
      }
    }
    return Optional.empty();
  }

  private static List<DateTimeFormatter> formats(String... dates) {
    return Stream.of(dates)
        .flatMap(date -> Stream.of(format(date, false), format(date, true)))
        .toList();
  }

  private static DateTimeFormatter format(String date, boolean twelveHours) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    if (!date.isEmpty()) {
      format.appendPattern(date).optionalStart().appendPattern("[,]['T'][':'][ ]");
    }
    return format
        .appendPattern(twelveHours ? "h:mm[:ss]" : "H:mm[:ss]")
        .appendFraction(NANO_OF_SECOND, 0, 9, true)
        .appendPattern(twelveHours ? "[ ]a" : "")
        .appendPattern("[ ][XXX][XX][X]['['VV']'][VV]")
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
