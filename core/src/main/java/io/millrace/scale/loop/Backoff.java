package io.millrace.scale.loop;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Spaces out the attempts at a rescale that the engine refuses: soon at first, then once a minute.
 */
final class Backoff {
  private static final Duration FIRST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofMinutes(1);

  private Duration wait = FIRST;
  private Instant until = Instant.MIN;

  boolean isOver(Instant now) {
    return until.isBefore(now);
  }

  void refused(Instant at) {
    until = at.plus(wait);
    wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST));
  }

  void accepted() {
    wait = FIRST;
  }
}
