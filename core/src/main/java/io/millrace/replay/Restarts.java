package io.millrace.replay;

import io.millrace.job.Units;
import io.millrace.predict.RestartTime;
import java.time.Duration;

/**
 * What a rescale costs a simulated job. The pause grows with the state, and the state with the
 * load.
 *
 * <pre>state = bytes + bytesPerRate × records a second</pre>
 *
 * @param checkpoint how long the job runs on as it was, while it takes the checkpoint to restart
 *     from
 */
public record Restarts(Duration checkpoint, RestartTime pause, double bytes, double bytesPerRate) {

  /** Restarts that begin at once and always take the same time. */
  public static Restarts taking(Duration pause) {
    double factor = Units.seconds(pause) / Units.seconds(RestartTime.UNMEASURED.forState(0));
    return new Restarts(Duration.ZERO, new RestartTime(factor, 1, Duration.ZERO), 0, 0);
  }

  long stateAt(double rate) {
    return (long) Math.max(0, bytes + bytesPerRate * rate);
  }

  Duration pauseAt(double rate) {
    return pause.forState(stateAt(rate));
  }
}
