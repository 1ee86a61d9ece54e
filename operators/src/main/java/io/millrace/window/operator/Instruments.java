package io.millrace.window.operator;

/** The clocks and gauges that packing is steered by: a task's, or those of a simulation. */
public interface Instruments {
  /** The time since the start. */
  long elapsedNanos();

  /** The part of it that was not spent waiting for input. */
  long busyNanos();

  /** What it takes to decode one record. */
  double decodeNanos();

  /** What it takes to encode one record. */
  double encodeNanos();

  /** How many keys each key stands for. Times are those of them all. */
  default double scale() {
    return 1;
  }

  /** The heap, now that this subtask's windows hold so many bytes. */
  Heap heap(long stateBytes);

  /**
   * How full the heap is.
   *
   * @param share of the whole that is live
   * @param room the bytes that this subtask may spend on unpacking
   */
  record Heap(double share, long room) {
    /** A heap that nothing fills. */
    public static final Heap BOUNDLESS = new Heap(0, Long.MAX_VALUE / 2);
  }
}
