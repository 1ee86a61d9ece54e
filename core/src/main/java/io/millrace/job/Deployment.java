package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * One submission of a job.
 *
 * @param submitted when it came to its present JobManager; a redeployment may keep the id
 * @param runningSince its newest start or restart, on the engine's clock
 * @param lastPause how long processing stood still in that restart
 * @param bufferBytes the size of a network buffer
 * @param adaptive whether its scheduler can rescale it in place
 * @param autoscaled whether Apache's autoscaler acts on it
 * @param fixed the operators whose parallelism the job's code sets; empty when that cannot be seen
 */
public record Deployment(
    String id,
    Instant submitted,
    Instant runningSince,
    Optional<Duration> lastPause,
    Duration bufferTimeout,
    int bufferBytes,
    boolean adaptive,
    boolean autoscaled,
    Optional<Set<OperatorId>> fixed) {
  public static final int USUAL_BUFFER_BYTES = 32 * 1024;

  public Deployment withBufferTimeout(Duration timeout) {
    return new Deployment(
        id, submitted, runningSince, lastPause, timeout, bufferBytes, adaptive, autoscaled, fixed);
  }
}
