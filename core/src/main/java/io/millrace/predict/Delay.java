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
 * @param measured by the probe, in a job that has it; it then overrules the estimated parts
 */
public record Delay(
    Optional<Duration> backlog,
    Duration inFlight,
    Duration buffering,
    Duration processing,
    Optional<Duration> commit,
    Optional<Duration> measured) {

  Delay withMeasured(Duration delay) {
    return new Delay(backlog, inFlight, buffering, processing, commit, Optional.of(delay));
  }

  /** The probe sees only records that come through, so a longer wait to be read still counts. */
  public Duration total() {
    if (measured.isEmpty()) {
      return queued().plus(buffering).plus(processing);
    }
    return backlog.filter(it -> it.compareTo(measured.get()) > 0).orElse(measured.get());
  }

  /** The part that catching up removes. */
  public Duration queued() {
    return backlog.orElse(Duration.ZERO).plus(inFlight);
  }
}
