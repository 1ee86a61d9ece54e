package io.millrace.bench.windows;

/** What computes the windows. All compute sum and maximum unless they say otherwise. */
enum Engine {
  /** The same job with no window: the floor of Flink's heap. */
  FLINK_WITHOUT_WINDOW,
  READY_MADE,
  READY_MADE_SUM,
  USER_FUNCTION,
  MERGEABLE,
  FLINK,
  FLINK_SQL,
  JET_WITHOUT_WINDOW,
  JET,
  /** The sum alone, which Jet can deduct. */
  JET_SUM,
  /** This and the following count Linear Road's stops. */
  UNPACKED,
  PACKED,
  PACKED_REUSING,
  POSTER;

  boolean isJet() {
    return this == JET || this == JET_SUM || this == JET_WITHOUT_WINDOW;
  }
}
