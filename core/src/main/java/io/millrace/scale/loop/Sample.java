package io.millrace.scale.loop;

import io.millrace.job.Rate;
import io.millrace.job.Snapshot;
import io.millrace.predict.Delay;
import java.util.Optional;

/**
 * A snapshot, with what was made of it.
 *
 * @param reading empty when rates were unknown, as for the first snapshot after a restart
 */
public record Sample(Snapshot snapshot, Optional<Reading> reading) {
  /** The load and the delay at the time of a snapshot. */
  public record Reading(Rate arrivals, Delay delay, boolean late) {}
}
