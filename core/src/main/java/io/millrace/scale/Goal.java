package io.millrace.scale;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the user wants of a job.
 *
 * @param objective for the 95th-percentile delay; without one, the goal is to keep up
 */
public record Goal(Optional<Duration> objective, int rescalesPerDay, OptionalInt maxSlots) {
  public static final int DEFAULT_RESCALES_PER_DAY = 24;

  /** A job with no objective keeps up while it is less than this behind. */
  private static final Duration KEEPING_UP = Duration.ofMinutes(1);

  /** The delay beyond which the job is late. */
  public Duration bound() {
    return objective.orElse(KEEPING_UP);
  }
}
