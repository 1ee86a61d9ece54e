package io.millrace.probe;

import java.time.Instant;

/**
 * What travels with a sampled record. Times are epoch microseconds.
 *
 * @param id the same at every stage, and in all that is made of the record
 * @param sender the stream node that emitted it last
 */
record Trace(long id, long arrivedMicros, long sentMicros, int sender) {
  /** The sender of a record that has just been read. */
  static final int OUTSIDE = -1;

  static long nowMicros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
  }

  Trace sentBy(int node) {
    return new Trace(id, arrivedMicros, nowMicros(), node);
  }
}
