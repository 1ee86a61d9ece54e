package io.millrace.replay;

import java.time.Duration;

/**
 * How well a simulated job can be seen.
 *
 * @param step the time between two looks at it, and the step of the simulation
 * @param noise the relative standard error of busy time in a step
 * @param late whether a look shows the counters of the one before, as Flink's REST API does
 */
public record Metering(Duration step, double noise, boolean late) {
  public static Metering exact(Duration step) {
    return new Metering(step, 0, false);
  }

  public static Metering likeFlink(Duration step) {
    return new Metering(step, 0.05, true);
  }
}
