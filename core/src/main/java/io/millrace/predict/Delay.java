package io.millrace.predict;

import java.time.Duration;
import java.util.Optional;

/**
 * The estimated 95th-percentile time from a record's arrival at the source to the sink, for the
 * records that reach the sink now. A window's intended waiting is no part of it.
 *
 * @param backlog waiting to be read, in the worst partition; empty when a source does not report
 *     it, so that only the delay inside the job is known
 * @param inFlight queued in network buffers behind a busy operator
 * @param buffering waiting for buffers to fill or time out
 * @param commit how much longer a transactional sink may hold a result back; not in the total
 */
public record Delay(
    Optional<Duration> backlog,
    Duration inFlight,
    Duration buffering,
    Duration processing,
    Optional<Duration> commit) {

  public Duration total() {
    return queued().plus(buffering).plus(processing);
  }

  /** The part that catching up removes. */
  public Duration queued() {
    return backlog.orElse(Duration.ZERO).plus(inFlight);
  }
}
