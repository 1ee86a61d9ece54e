package io.millrace.scale;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the user wants of a job.
 *
 * @param objective for the 95th-percentile delay; without one, the goal is to keep up
 * @param maxSlots for all the jobs that share a pool, together
 */
public record Goal(
    Optional<Duration> objective,
    int rescalesPerDay,
    OptionalInt maxSlots,
    List<QuietPeriod> quiet,
    Bounds bounds) {
  public static final int DEFAULT_RESCALES_PER_DAY = 24;

  /** The goal of a user who states none. */
  public static final Goal KEEP_UP =
      new Goal(
          Optional.empty(), DEFAULT_RESCALES_PER_DAY, OptionalInt.empty(), List.of(), Bounds.NONE);

  /** A job with no objective keeps up while it is less than this behind. */
  private static final Duration KEEPING_UP = Duration.ofMinutes(1);

  /** Periods that follow each other without a break are followed this far. */
  private static final Duration LONGEST_QUIET = Duration.ofDays(7);

  public Goal within(Duration delay) {
    return new Goal(Optional.of(delay), rescalesPerDay, maxSlots, quiet, bounds);
  }

  public Goal withBudget(int rescales) {
    return new Goal(objective, rescales, maxSlots, quiet, bounds);
  }

  public Goal with(List<QuietPeriod> periods) {
    return new Goal(objective, rescalesPerDay, maxSlots, periods, bounds);
  }

  /** The most slots that the job could have, were it alone. */
  public int mostSlots() {
    return Math.min(
        maxSlots.orElse(Integer.MAX_VALUE), bounds.maxSlots().orElse(Integer.MAX_VALUE));
  }

  /** When rescales are allowed again, if the moment lies in a quiet period. */
  public Optional<Instant> quietUntil(Instant moment) {
    Optional<Instant> until = Optional.empty();
    for (Optional<Instant> next = endOfPeriodAt(moment);
        next.isPresent();
        next = endOfPeriodAt(next.get())) {
      until = next;
      if (next.get().isAfter(moment.plus(LONGEST_QUIET))) {
        break;
      }
    }
    return until;
  }

  private Optional<Instant> endOfPeriodAt(Instant moment) {
    for (QuietPeriod period : quiet) {
      Optional<Instant> end = period.endAfter(moment);
      if (end.isPresent()) {
        return end;
      }
    }
    return Optional.empty();
  }

  /** The delay beyond which the job is late. */
  public Duration bound() {
    return objective.orElse(KEEPING_UP);
  }
}
