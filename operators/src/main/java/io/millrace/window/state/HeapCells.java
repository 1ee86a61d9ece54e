package io.millrace.window.state;

import io.millrace.window.contents.Contents;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.jspecify.annotations.Nullable;

/**
 * Cells as live objects in Flink's heap backend, which snapshots them asynchronously.
 *
 * <p>A handle is the cell itself, so firing looks nothing up. But while a snapshot is being
 * written, Flink protects it by copying each value that is fetched, and a held cell would bypass
 * that. So a cell is fetched again on its first use after a snapshot has begun.
 */
final class HeapCells<K, C> extends Cells<K, C> {
  private int epoch;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch().
  private long touched;

  HeapCells(KeyedStateBackend<K> backend, ValueState<Stored> values, Contents<?, ?, C> contents) {
    super(backend, values, contents);
  }

  @Override
  public Object handle(Cell<K, C> cell) {
    return cell;
  }

  @Override
  public @Nullable Cell<K, C> resolve(Object handle) throws IOException {
    Cell<K, C> cell = cell(handle);
    if (cell.epoch == epoch) {
      return cell.due == Cell.UNSCHEDULED ? null : cell;
    }
    backend.setCurrentKey(cell.key);
    return find(cell.key);
  }

  /**
   * Firing is bound by cache misses, a chain of them for each key. In a loop that does nothing else
   * the CPU follows many chains at once.
   */
  @Override
  public void prefetch(List<Object> handles) {
    long sum = 0;
    for (int i = 0; i < handles.size(); i++) {
      sum += cell(handles.get(i)).due;
    }
    for (int i = 0; i < handles.size(); i++) {
      Cell<K, C> cell = cell(handles.get(i));
      sum += contents.touch(cell.state) + (cell.key instanceof Number ? 1 : 0);
    }
    touched = sum;
  }

  @Override
  public @Nullable Cell<K, C> resident(Object handle) throws IOException {
    return resolve(handle);
  }

  @Override
  public void beforeSnapshot() {
    epoch++;
  }

  @Override
  @Nullable Cell<K, C> find(K key) throws IOException {
    Stored stored = values.value();
    if (stored == null) {
      return null;
    }
    Cell<K, C> cell = cell(stored);
    cell.epoch = epoch;
    return cell;
  }

  @Override
  void insert(Cell<K, C> cell) throws IOException {
    cell.epoch = epoch;
    backend.setCurrentKey(cell.key);
    values.update(cell);
    admitted(cell);
  }

  @Override
  void restored(Cell<K, C> cell) throws IOException {
    insert(cell);
  }

  @SuppressWarnings("unchecked") // Handles, and values once restored, are this store's cells.
  private Cell<K, C> cell(Object object) {
    return (Cell<K, C>) object;
  }
}
