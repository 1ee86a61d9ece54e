package io.millrace.scale.loop;

import io.millrace.job.Snapshot;
import java.time.Instant;

/** What an engine shows of a job at one moment. */
public sealed interface Observation {
  Instant at();

  /** All of its tasks are running. */
  record Running(Snapshot snapshot) implements Observation {
    @Override
    public Instant at() {
      return snapshot.at();
    }
  }

  /** It is starting or restarting, and holds its slots meanwhile. */
  record Starting(Instant at) implements Observation {}

  /** The engine did not answer. */
  record Unreachable(Instant at, String reason) implements Observation {}

  /** It has finished, failed, been cancelled or disappeared. */
  record Ended(Instant at, String how) implements Observation {}
}
