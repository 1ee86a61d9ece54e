package io.millrace.scale;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** A time in which nothing is rescaled. */
public sealed interface QuietPeriod {
  /** When it ends, if the moment lies in it. */
  Optional<Instant> endAfter(Instant moment);

  /** A single period. */
  record Once(Instant from, Instant to) implements QuietPeriod {
    @Override
    public Optional<Instant> endAfter(Instant moment) {
      return Optional.of(to).filter(end -> !moment.isBefore(from) && moment.isBefore(end));
    }
  }

  /** Begins on some days of each week. One that ends no later than it begins ends the next day. */
  record Weekly(Set<DayOfWeek> days, LocalTime from, LocalTime to, ZoneId zone)
      implements QuietPeriod {
    @Override
    public Optional<Instant> endAfter(Instant moment) {
      LocalDate today = LocalDate.ofInstant(moment, zone);
      return beginning(today, moment).or(() -> beginning(today.minusDays(1), moment));
    }

    private Optional<Instant> beginning(LocalDate day, Instant moment) {
      if (!days.contains(day.getDayOfWeek())) {
        return Optional.empty();
      }
      LocalDate last = to.isAfter(from) ? day : day.plusDays(1);
      return new Once(
              day.atTime(from).atZone(zone).toInstant(), last.atTime(to).atZone(zone).toInstant())
          .endAfter(moment);
    }
  }
}
