package io.millrace.window.state;

import io.millrace.window.contents.Contents;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.util.StateMigrationException;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a subtask. Whoever obtains a cell may change it, and then calls {@link #changed},
 * {@link #aged} or {@link #remove} before obtaining another. Between uses, callers hold a handle
 * instead.
 */
public abstract sealed class Cells<K, C> permits HeapCells, CachedCells {
  /**
   * Flink's window operator has a state of this name and another type, so that each operator
   * refuses the other's savepoints rather than start empty.
   */
  private static final String STATE_NAME = "window-contents";

  /** The heap that a key takes beside its state: itself, its cell, and entries that lead to it. */
  private static final int KEY_BYTES = 120;

  final KeyedStateBackend<K> backend;
  final ValueState<Stored> values;
  final Contents<?, ?, C> contents;
  private long keys;
  private long heapBytes;

  Cells(KeyedStateBackend<K> backend, ValueState<Stored> values, Contents<?, ?, C> contents) {
    this.backend = backend;
    this.values = values;
    this.contents = contents;
  }

  /**
   * Registers the keyed state.
   *
   * @param source gives further instances of the contents, for the threads that write snapshots
   * @param cacheBytes how much heap cells may take when the backend keeps them elsewhere
   */
  public static <K, C> Cells<K, C> open(
      KeyedStateBackend<K> backend,
      Contents<?, ?, C> contents,
      Supplier<Contents<?, ?, C>> source,
      long cacheBytes)
      throws Exception {
    ValueState<Stored> values;
    try {
      values =
          backend.getPartitionedState(
              VoidNamespace.INSTANCE,
              VoidNamespaceSerializer.INSTANCE,
              new ValueStateDescriptor<>(STATE_NAME, new StoredSerializer<>(source)));
    } catch (StateMigrationException e) {
      throw new StateMigrationException(
          "The savepoint holds Flink's own window state under this operator's uid. Give Millrace's"
              + " windows a new uid, and run both operators under Windows.handOver until Flink's"
              + " open windows have closed.",
          e);
    }
    return backend instanceof HeapKeyedStateBackend<?>
        ? new HeapCells<>(backend, values, contents)
        : new CachedCells<>(backend, values, contents, cacheBytes);
  }

  /** The cell of the backend's current key. A new one is {@link Cell#UNSCHEDULED}. */
  public final Cell<K, C> current() throws IOException {
    Cell<K, C> cell = find(backend.getCurrentKey());
    if (cell == null) {
      // The key may be part of a record that its sender reuses.
      K key = backend.getKeySerializer().copy(backend.getCurrentKey());
      cell = new Cell<>(key, Cell.UNSCHEDULED, contents.create());
      keys++;
      insert(cell);
    }
    return cell;
  }

  /** What stands for the cell between uses. */
  public abstract Object handle(Cell<K, C> cell);

  /** The cell of a handle's key, or null if it has none by now. May change the current key. */
  public abstract @Nullable Cell<K, C> resolve(Object handle) throws IOException;

  /** Says that these handles are about to be resolved. It changes nothing but speed. */
  public void prefetch(List<Object> handles) {}

  /** As {@link #resolve}, but null too for a cell that is not on the heap. */
  public abstract @Nullable Cell<K, C> resident(Object handle) throws IOException;

  /** Notes the estimated heap of the cell's state after a change. May change the current key. */
  public void changed(Cell<K, C> cell, long bytes) throws IOException {
    int capped = (int) Math.min(bytes, Integer.MAX_VALUE);
    heapBytes += capped - cell.bytes;
    cell.bytes = capped;
  }

  /**
   * As {@link #changed}, for a change that follows from the time alone. It need not be stored, so
   * the key's cell may come back as it was before, with a due time that has passed.
   */
  public void aged(Cell<K, C> cell, long bytes) throws IOException {
    changed(cell, bytes);
  }

  public void remove(Cell<K, C> cell) {
    cell.due = Cell.UNSCHEDULED;
    keys--;
    released(cell);
    backend.setCurrentKey(cell.key);
    values.clear();
  }

  /** Must be called in the synchronous part of every snapshot. */
  public abstract void beforeSnapshot() throws IOException;

  /** Shows every restored cell to a visitor, which may age it. */
  public final void restore(ThrowingConsumer<Cell<K, C>, IOException> visitor) throws IOException {
    List<K> all;
    // Even a read may rehash the heap backend's table, so the keys are listed first.
    try (Stream<K> stored = backend.getKeys(STATE_NAME, VoidNamespace.INSTANCE)) {
      all = stored.toList();
    }
    keys = all.size();
    for (K key : all) {
      backend.setCurrentKey(key);
      Cell<K, C> cell = ((Encoded) values.value()).decode(key, contents);
      restored(cell);
      visitor.accept(cell);
    }
  }

  /** The number of keys that have a cell. */
  public final long keys() {
    return keys;
  }

  /** The estimated heap of the cells that are on it. */
  public final long heapBytes() {
    return heapBytes;
  }

  /** The cell of a key, which is the backend's current one. */
  abstract @Nullable Cell<K, C> find(K key) throws IOException;

  abstract void insert(Cell<K, C> cell) throws IOException;

  abstract void restored(Cell<K, C> cell) throws IOException;

  /** Counts a cell that has come onto the heap. */
  final void admitted(Cell<K, C> cell) {
    cell.bytes = (int) Math.min(contents.bytes(cell.state), Integer.MAX_VALUE);
    heapBytes += KEY_BYTES + (long) cell.bytes;
  }

  /** Counts a cell that has left the heap. */
  final void released(Cell<K, C> cell) {
    heapBytes -= KEY_BYTES + (long) cell.bytes;
  }
}
