package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How a job checkpoints, and the newest checkpoint that it could restart from. */
public record Checkpoints(
    Mode mode, Duration interval, boolean unaligned, Optional<Completed> latest) {

  public static final Checkpoints OFF =
      new Checkpoints(Mode.OFF, Duration.ZERO, false, Optional.empty());

  /** The guarantee that a restart gives. */
  public enum Mode {
    OFF,
    AT_LEAST_ONCE,
    EXACTLY_ONCE
  }

  /** A completed checkpoint, with its full size rather than its increment. */
  public record Completed(Instant at, Duration took, long bytes) {}

  public long stateBytes() {
    return latest.map(Completed::bytes).orElse(0L);
  }

  /** How long a checkpoint takes, and so how long a rescale waits for one. */
  public Duration duration() {
    return latest.map(Completed::took).orElse(Duration.ZERO);
  }
}
