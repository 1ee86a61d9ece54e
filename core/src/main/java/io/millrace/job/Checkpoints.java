package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How a job checkpoints, and the newest checkpoint that it could restart from. */
public record Checkpoints(
    Mode mode, Duration interval, boolean unaligned, Optional<Completed> latest) {

  public static final Checkpoints OFF =
      new Checkpoints(Mode.OFF, Duration.ZERO, false, Optional.empty());

  /** A checkpoint is slow when it takes half its interval, but within these bounds. */
  private static final Duration NEVER_SLOW = Duration.ofSeconds(2);

  private static final Duration ALWAYS_SLOW = Duration.ofMinutes(2);

  /** The guarantee that a restart gives. */
  public enum Mode {
    OFF,
    AT_LEAST_ONCE,
    EXACTLY_ONCE
  }

  /**
   * A completed checkpoint, with its full size rather than its increment.
   *
   * @param holdup only looked for when it was slow
   */
  public record Completed(Instant at, Duration took, long bytes, Optional<Holdup> holdup) {}

  /**
   * The operator that added the most to a checkpoint, and its longest time in each phase.
   *
   * @param waiting for the barriers to arrive
   * @param stopped taking the snapshot, while it processes no record
   * @param writing the snapshot out, in the background
   */
  public record Holdup(OperatorId operator, Duration waiting, Duration stopped, Duration writing) {}

  /** Whether the newest checkpoint took long enough to matter. */
  public boolean slow() {
    Duration took = duration();
    return took.compareTo(ALWAYS_SLOW) >= 0
        || (took.compareTo(NEVER_SLOW) >= 0 && took.compareTo(interval.dividedBy(2)) >= 0);
  }

  public Checkpoints heldUpBy(Holdup holdup) {
    return new Checkpoints(
        mode,
        interval,
        unaligned,
        latest.map(it -> new Completed(it.at(), it.took(), it.bytes(), Optional.of(holdup))));
  }

  public long stateBytes() {
    return latest.map(Completed::bytes).orElse(0L);
  }

  /** How long a checkpoint takes, and so how long a rescale waits for one. */
  public Duration duration() {
    return latest.map(Completed::took).orElse(Duration.ZERO);
  }
}
