package io.millrace.diagnose;

import java.util.Locale;

/** What can hold a job back. */
public enum Cause {
  TOO_LITTLE_PARALLELISM,
  TOO_MUCH_PARALLELISM,
  NO_SLOTS_LEFT,
  KEY_SKEW,
  UNEVEN_KEY_GROUPS,
  UNEVEN_PARTITIONS,
  UNEVEN_COST,
  UNKEYED_WINDOW,
  ORDERED_WORK,
  EXTERNAL_BOTTLENECK,
  FULL_CORES,
  MEMORY_PRESSURE,
  STALLED_WATERMARK,
  SLOW_CHECKPOINTS,
  BUFFER_DELAY,
  CHAIN_TO_SPLIT,
  STAGES_TO_FUSE;

  /** As in {@code key skew}. */
  public String words() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
