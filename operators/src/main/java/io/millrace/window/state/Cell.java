package io.millrace.window.state;

/** One key's windows. */
public final class Cell<K, C> implements Stored {
  /** The due time of a cell that is new, or has been removed. */
  public static final long UNSCHEDULED = Long.MIN_VALUE;

  public final K key;
  public final C state;

  /**
   * The time at which the key next needs attention; for count windows, its next record's number.
   */
  public long due;

  /** The estimated heap of the state, as last reported to the store. */
  int bytes;

  /** The number of snapshots that had begun when the cell was last fetched from the backend. */
  int epoch;

  Cell(K key, long due, C state) {
    this.key = key;
    this.due = due;
    this.state = state;
  }

  public long bytes() {
    return bytes;
  }
}
