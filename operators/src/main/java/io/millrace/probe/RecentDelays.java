package io.millrace.probe;

import java.util.Arrays;

/** The delays of the traces that ended in the last three seconds. Any thread may ask. */
final class RecentDelays {
  /** What is reported while no trace has ended lately. Flink's aggregates cannot skip a NaN. */
  static final long NONE = -1;

  private static final long WINDOW_MICROS = 3_000_000;
  private static final int KEPT = 4096;

  private final long[] ends = new long[KEPT];
  private final long[] delays = new long[KEPT];
  private int next;

  synchronized void add(long arrivedMicros, long nowMicros) {
    ends[next] = nowMicros;
    delays[next] = Math.max(0, nowMicros - arrivedMicros);
    next = (next + 1) % KEPT;
  }

  long percentile(int percent, long nowMicros) {
    long[] recent = endedAfter(nowMicros - WINDOW_MICROS);
    Arrays.sort(recent);
    return recent.length == 0 ? NONE : recent[(recent.length * percent - 1) / 100];
  }

  private synchronized long[] endedAfter(long micros) {
    long[] recent = new long[KEPT];
    int count = 0;
    for (int i = 0; i < KEPT; i++) {
      if (ends[i] > micros) {
        recent[count++] = delays[i];
      }
    }
    return Arrays.copyOf(recent, count);
  }
}
