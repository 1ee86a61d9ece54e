package io.millrace.scale.loop;

import io.millrace.job.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What came of a decision, to set beside what was expected.
 *
 * @param measured empty when the change never ran
 */
public record Outcome(
    Instant at, Instant decidedAt, Verdict verdict, String summary, Optional<Measured> measured) {

  /** How a change's trial ended. */
  public enum Verdict {
    HELPED,
    DID_NOT_HELP,
    /** The load or someone else changed the conditions before it could be judged. */
    OVERTAKEN,
    NOT_APPLIED
  }

  /** The job after the change. */
  public record Measured(Rate capacity, Duration delay, Optional<Duration> pause) {}
}
