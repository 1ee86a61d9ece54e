package io.millrace.pack;

/** Counts the records that one subtask has added, read, decoded and encoded. */
public final class Effort {
  final Pace decoding = new Pace();
  final Pace encoding = new Pace();
  long added;
  long read;

  Effort() {}

  public long added() {
    return added;
  }

  /** The records of every run that a result was made from, packed or not. */
  public long read() {
    return read;
  }

  public long decoded() {
    return decoding.records;
  }

  public long encoded() {
    return encoding.records;
  }

  /** What decoding a record has lately taken, or zero if that has not been seen yet. */
  public double decodeNanos() {
    return decoding.nanosEach();
  }

  /** As {@link #decodeNanos}. */
  public double encodeNanos() {
    return encoding.nanosEach();
  }

  /** Times a sample of runs. One that a pause has hit counts for little more than any other. */
  static final class Pace {
    private static final int RUNS_PER_SAMPLE = 61;
    private static final double MEMORY = 0.98;
    private static final double OUTLIER = 4;
    private static final long UNTIMED = Long.MIN_VALUE;

    private long records;
    private int untimedRuns;
    private double timedNanos;
    private double timedRecords;

    long begin() {
      if (untimedRuns-- > 0) {
        return UNTIMED;
      }
      untimedRuns = RUNS_PER_SAMPLE - 1;
      return System.nanoTime();
    }

    void end(long began, int count) {
      records += count;
      if (began != UNTIMED && count > 0) {
        double nanos = (double) (System.nanoTime() - began);
        double most = timedNanos == 0 ? nanos : OUTLIER * nanosEach() * count;
        // The first runs are interpreted, and must not be remembered long once they are compiled.
        double memory = nanos * OUTLIER * OUTLIER < most ? 0.5 : MEMORY;
        timedNanos = memory * timedNanos + Math.min(nanos, most);
        timedRecords = memory * timedRecords + count;
      }
    }

    double nanosEach() {
      return timedRecords == 0 ? 0 : timedNanos / timedRecords;
    }
  }
}
