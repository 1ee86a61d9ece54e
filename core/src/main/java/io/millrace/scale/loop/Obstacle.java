package io.millrace.scale.loop;

/**
 * Something about a job or its cluster that stands in Millrace's way.
 *
 * @param problem a clause about the job, as in "it takes no checkpoints"
 * @param remedy a clause that names the setting
 */
public record Obstacle(Subject subject, Effect effect, String problem, String remedy) {
  /** What an obstacle concerns. */
  public enum Subject {
    STATE,
    MODE,
    SCHEDULER,
    CHECKPOINTS,
    AUTOSCALER,
    HIGH_AVAILABILITY,
    MAX_PARALLELISM,
    COOLDOWN,
    METRICS,
    BACKLOG,
    PINS
  }

  /** What it leads to, the worst first. */
  public enum Effect {
    BLOCKS_ADVICE,
    BLOCKS_RESCALING,
    /** Millrace works, but later, less exactly or less safely than it could. */
    HINDERS
  }
}
