package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.scale.QuietPeriod;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The periods in which nothing is rescaled. */
final class QuietOption {
  private static final String WEEKLY =
      "(?:([A-Za-z,-]+) +)?(\\d\\d?:\\d\\d)-(\\d\\d?:\\d\\d)(?: +(\\S+))?";
  private static final String ONCE = "([\\d-]+T[\\d:]+)/([\\d-]+T[\\d:]+)(?: +(\\S+))?";

  @Option(
      names = "--quiet",
      paramLabel = "PERIOD",
      description =
          "Rescale nothing then: 'Mon-Fri 09:00-17:00 Europe/Berlin', '22:00-06:00' or"
              + " '2027-11-26T00:00/2027-11-30T00:00'. May be repeated.")
  private List<String> periods = new ArrayList<>();

  /**
   * The periods that were given.
   *
   * @param usualZone of the periods that name none
   */
  List<QuietPeriod> periods(ZoneId usualZone) {
    return periods.stream().map(text -> parse(text.strip(), usualZone)).toList();
  }

  private static QuietPeriod parse(String text, ZoneId usualZone) {
    Matcher weekly = Pattern.compile(WEEKLY).matcher(text);
    Matcher once = Pattern.compile(ONCE).matcher(text);
    String problem = "it has neither form";
    try {
      if (weekly.matches()) {
        return new QuietPeriod.Weekly(
            days(Objects.requireNonNullElse(weekly.group(1), "Mon-Sun")),
            time(weekly.group(2)),
            time(weekly.group(3)),
            weekly.group(4) == null ? usualZone : ZoneId.of(weekly.group(4)));
      } else if (once.matches()) {
        ZoneId zone = once.group(3) == null ? usualZone : ZoneId.of(once.group(3));
        Instant from = LocalDateTime.parse(once.group(1)).atZone(zone).toInstant();
        Instant to = LocalDateTime.parse(once.group(2)).atZone(zone).toInstant();
        if (from.isBefore(to)) {
          return new QuietPeriod.Once(from, to);
        }
        problem = "it ends before it begins";
      }
    } catch (DateTimeException e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new BadInput(
        ("--quiet '%s' is no period (%s); write 'Mon-Fri 09:00-17:00 Europe/Berlin' or"
                + " '2027-11-26T00:00/2027-11-30T00:00'.")
            .formatted(text, problem));
  }

  private static LocalTime time(String text) {
    return text.equals("24:00")
        ? LocalTime.MIDNIGHT
        : LocalTime.parse(text.length() < 5 ? "0" + text : text);
  }

  private static Set<DayOfWeek> days(String text) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : text.split(",", -1)) {
      String[] ends = range.split("-", 2);
      DayOfWeek last = day(ends[ends.length - 1]);
      for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days;
  }

  private static DayOfWeek day(String name) {
    return Stream.of(DayOfWeek.values())
        .filter(day -> name.length() >= 2 && day.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException("'" + name + "' is no day of the week"));
  }
}
