package io.millrace.window.contents;

import io.millrace.pack.Serializers;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * One way to keep a key's windows, on one thread. It knows nothing of watermarks, keys or Flink's
 * state. Frontiers never move back, and each window that holds a record is asked for its result, in
 * order, before the frontier passes it. Unless windows refire, state from before a window was asked
 * for serves as well as state from after, once that window has been expired.
 *
 * @param <I> the input
 * @param <V> what a window hands to the window function
 * @param <C> the state of one key
 */
public interface Contents<I, V, C> {
  /** Describes the stored form. It can be read only by contents with the same signature. */
  String signature();

  C create();

  /** Adds an input of which at least one window is live. */
  void add(C state, I input, long time, Pane pane, Frontier frontier) throws IOException;

  /** The value of a live window that holds a record. Null stands for no result. */
  @Nullable V result(C state, long window) throws IOException;

  /** Lets go of what no window from the frontier on needs. */
  void expire(C state, Frontier frontier) throws IOException;

  /** The first window that holds a record, from a live one on, or {@link Grid#NONE}. */
  long firstWindow(C state, long from) throws IOException;

  /**
   * Reads the memory that the next result will need, so that it is in the CPU's cache by then.
   *
   * @return any number that depends on what was read
   */
  long touch(C state);

  /** The estimated heap of the state. */
  long bytes(C state);

  /** As {@link #bytes}, in constant time, given what it was before one more input. */
  default long bytesAfterAdding(C state, long before) {
    return bytes(state);
  }

  /** The number of records that an input stands for. */
  default long recordsIn(I input) {
    return 1;
  }

  /** How the state is packed, if it can be. */
  default Optional<Packing<C>> packing() {
    return Optional.empty();
  }

  /** A copy that no change to the original reaches. */
  C copy(C state);

  void write(C state, DataOutputView out) throws IOException;

  C read(DataInputView in) throws IOException;

  /** Makes contents on the task that runs them. */
  interface Factory<I, V> extends Serializable {
    Contents<I, V, ?> create(Setting setting);
  }

  /**
   * What contents have to know of their operator.
   *
   * @param refires whether a window may be asked for its result again, under allowed lateness
   * @param inputsReused whether an input has to be copied to be kept
   */
  record Setting(Grid grid, boolean refires, boolean inputsReused, Serializers serializers) {}
}
