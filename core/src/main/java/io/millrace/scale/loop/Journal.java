package io.millrace.scale.loop;

import io.millrace.job.Trace;
import io.millrace.scale.Notice;
import java.time.Instant;
import java.util.Optional;

/**
 * Where the loop writes down one job's history. A write that fails throws, and since a decision is
 * written before it is carried out, nothing is done that is not on record.
 */
public interface Journal {
  /** What was last remembered of this job, by any earlier run. */
  Optional<Memory> recall();

  /** The load that earlier runs have recorded, for a journal that keeps it. */
  default Optional<Trace> pastLoad() {
    return Optional.empty();
  }

  /** The last sample of any earlier run, for a journal that keeps them. */
  default Optional<Sample> newest() {
    return Optional.empty();
  }

  void remember(Memory memory);

  void record(Sample sample);

  void record(Decision decision);

  void record(Outcome outcome);

  void record(Instant at, Notice notice);

  /** Whether anyone will read standings and stretches, which take work to make. */
  default boolean hasReaders() {
    return false;
  }

  /** Replaces the one before. */
  default void record(Standing standing) {}

  /** Replaces the one with the same start. */
  default void record(Stretch stretch) {}
}
