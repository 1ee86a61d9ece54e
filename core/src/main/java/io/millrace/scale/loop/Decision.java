package io.millrace.scale.loop;

import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A change of a job's parallelism, with its reason and what was expected of it.
 *
 * @param changes the operators that change, in words
 * @param expected empty for a change that someone else made or ordered
 */
public record Decision(
    Instant at,
    Kind kind,
    Parallelism from,
    Parallelism to,
    int slotsFrom,
    int slotsTo,
    String changes,
    String reason,
    Optional<Expectation> expected) {

  /** Who made the change, if anyone. */
  public enum Kind {
    /** Carried out. */
    RESCALE,
    /** Carried out, to take back a rescale that did not help, or to restore the job. */
    UNDO,
    /** Only recommended. */
    ADVICE,
    /** Made by someone else. */
    FOREIGN
  }

  /**
   * What the model predicted for the new parallelism.
   *
   * @param rate the arrivals at the time
   * @param delay empty when the job is still expected to fall behind
   * @param relief for the operator that was working flat out, if the change gives it more subtasks
   */
  public record Expectation(
      Rate rate,
      Rate capacity,
      Optional<Duration> delay,
      Duration pause,
      Optional<Relief> relief) {}

  /** An operator's throughput before a change, and the factor by which that should grow. */
  public record Relief(OperatorId operator, Rate before, double factor) {}
}
