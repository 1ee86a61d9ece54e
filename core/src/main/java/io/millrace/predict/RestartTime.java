package io.millrace.predict;

import io.millrace.job.Units;
import java.time.Duration;

/**
 * How long a rescale stops processing.
 *
 * <pre>pause = factor × (1 s + state ÷ 50 MB/s)</pre>
 *
 * @param factor 1 until a pause has been measured
 */
public record RestartTime(double factor, int measurements) {
  public static final RestartTime UNMEASURED = new RestartTime(1, 0);

  private static final double BASE_SECONDS = 1;
  private static final double RESTORED_BYTES_PER_SECOND = 50e6;
  private static final int MEMORY = 3;

  public Duration forState(long bytes) {
    return Units.duration(factor * estimate(bytes));
  }

  RestartTime after(Duration pause, long bytes) {
    double measured = Units.seconds(pause) / estimate(bytes);
    double weight = 1.0 / Math.min(measurements + 1, MEMORY);
    return new RestartTime(factor + weight * (measured - factor), measurements + 1);
  }

  private static double estimate(long bytes) {
    return BASE_SECONDS + bytes / RESTORED_BYTES_PER_SECOND;
  }
}
