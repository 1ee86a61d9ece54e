package io.millrace.window.contents;

import io.millrace.pack.RecordList;
import io.millrace.window.fold.ObjectFold;
import io.millrace.window.pane.Grid;
import org.jspecify.annotations.Nullable;

/**
 * The accumulators of a key's next few windows. Fetching a buffer's records from memory costs far
 * more than adding them, so they are added to several windows while they are in the CPU's cache.
 * The buffer still holds them all, so a lookahead is never stored and may be dropped at any time.
 */
final class Lookahead<T, A> {
  private static final int WINDOWS = 8;

  private final @Nullable Object[] accumulators = new Object[WINDOWS];

  /** The first window that has not been taken, and its place. */
  private long window;

  private int next;

  Lookahead(long first, RecordList<T> records, Grid grid, ObjectFold<T, A, ?> fold) {
    window = first;
    for (int i = 0; i < WINDOWS; i++) {
      long start = first + i * grid.slide();
      accumulators[i] = fold.addAll(null, records, start, start + grid.size());
    }
  }

  /** Adds a record that lies in the windows from first to last. */
  void add(T record, long first, long last, Grid grid, ObjectFold<T, A, ?> fold) {
    for (int i = next; i < WINDOWS; i++) {
      long start = window + (i - next) * grid.slide();
      if (start >= first && start <= last) {
        accumulators[i] = fold.add(accumulator(i), record);
      }
    }
  }

  boolean isAt(long start) {
    return start == window;
  }

  boolean isSpent() {
    return next == WINDOWS;
  }

  /** Gives up the accumulator of the window that it {@link #isAt}, and moves to the next. */
  @Nullable A take(Grid grid) {
    A accumulator = accumulator(next);
    accumulators[next++] = null;
    window += grid.slide();
    return accumulator;
  }

  /** As {@link Contents#touch}. */
  long touch() {
    // Testing an object's class reads its header.
    return accumulators[next] instanceof Number ? 1 : 0;
  }

  /** The estimated heap of the lookahead. */
  long bytes(ObjectFold<T, A, ?> fold) {
    return 48 + 4 * WINDOWS + (WINDOWS - next) * fold.accumulatorBytes();
  }

  @SuppressWarnings("unchecked") // The places hold only what the fold has returned.
  private @Nullable A accumulator(int index) {
    return (A) accumulators[index];
  }
}
