package io.millrace.predict;

import io.millrace.job.Units;
import java.time.Duration;

/**
 * How long a rescale stops processing.
 *
 * <pre>pause = factor × (1 s + state ÷ 50 MB/s) + warm-up</pre>
 *
 * @param factor 1 until a pause has been measured
 * @param warmUp the work lost while caches fill, as the time that it would take at full speed
 */
public record RestartTime(double factor, int measurements, Duration warmUp) {
  public static final RestartTime UNMEASURED = new RestartTime(1, 0, Duration.ZERO);

  private static final double BASE_SECONDS = 1;
  private static final double RESTORED_BYTES_PER_SECOND = 50e6;
  private static final int MEMORY = 3;

  public Duration forState(long bytes) {
    return Units.duration(factor * estimate(bytes)).plus(warmUp);
  }

  RestartTime after(Duration pause, long bytes) {
    double measured = Units.seconds(pause) / estimate(bytes);
    double weight = 1.0 / Math.min(measurements + 1, MEMORY);
    return new RestartTime(factor + weight * (measured - factor), measurements + 1, warmUp);
  }

  RestartTime withWarmUp(Duration lost) {
    return new RestartTime(factor, measurements, lost);
  }

  private static double estimate(long bytes) {
    return BASE_SECONDS + bytes / RESTORED_BYTES_PER_SECOND;
  }
}
