package io.millrace.window.state;

import io.millrace.window.contents.Contents;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.jspecify.annotations.Nullable;

/**
 * Cells as bytes in a backend such as RocksDB, with the most recently used on the heap. A cell that
 * has changed is written when it is pushed out of the cache, and before a snapshot. A handle is the
 * key.
 */
final class CachedCells<K, C> extends Cells<K, C> {
  private final long cacheBytes;
  private final Map<Object, Cell<K, C>> cache = new LinkedHashMap<>(16, 0.75f, true);
  private final DataOutputSerializer buffer = new DataOutputSerializer(256);

  /** A cached cell whose epoch is this one has changed since it was written. */
  private int epoch = 1;

  CachedCells(
      KeyedStateBackend<K> backend,
      ValueState<Stored> values,
      Contents<?, ?, C> contents,
      long cacheBytes) {
    super(backend, values, contents);
    this.cacheBytes = cacheBytes;
  }

  @Override
  public Object handle(Cell<K, C> cell) {
    return cell.key;
  }

  @Override
  @SuppressWarnings("unchecked") // Handles are keys.
  public @Nullable Cell<K, C> resolve(Object handle) throws IOException {
    backend.setCurrentKey((K) handle);
    return find((K) handle);
  }

  @Override
  public @Nullable Cell<K, C> resident(Object handle) {
    return cache.get(handle);
  }

  @Override
  public void changed(Cell<K, C> cell, long bytes) throws IOException {
    super.changed(cell, bytes);
    cell.epoch = epoch;
    trim();
  }

  /**
   * Firing goes round all keys, which would push each cell out just before its turn came again. So
   * when the cache is full, the cell that has just fired leaves, unless that would cost a write.
   */
  @Override
  public void aged(Cell<K, C> cell, long bytes) throws IOException {
    super.changed(cell, bytes);
    if (heapBytes() > cacheBytes && cell.epoch != epoch && cache.size() > 1) {
      evict(cell);
    }
    trim();
  }

  @Override
  public void remove(Cell<K, C> cell) {
    cache.remove(cell.key);
    super.remove(cell);
  }

  @Override
  public void beforeSnapshot() throws IOException {
    for (Cell<K, C> cell : cache.values()) {
      writeIfChanged(cell);
    }
    epoch++;
  }

  @Override
  @Nullable Cell<K, C> find(K key) throws IOException {
    Cell<K, C> cell = cache.get(key);
    if (cell == null && values.value() instanceof Encoded encoded) {
      cell = encoded.decode(backend.getKeySerializer().copy(key), contents);
      insert(cell);
    }
    return cell;
  }

  @Override
  void insert(Cell<K, C> cell) {
    cache.put(cell.key, cell);
    admitted(cell);
  }

  @Override
  void restored(Cell<K, C> cell) {}

  /** The newest cell always stays, so that one large key is not written once per record. */
  private void trim() throws IOException {
    while (heapBytes() > cacheBytes && cache.size() > 1) {
      evict(cache.values().iterator().next());
    }
  }

  private void evict(Cell<K, C> cell) throws IOException {
    writeIfChanged(cell);
    cache.remove(cell.key);
    released(cell);
  }

  private void writeIfChanged(Cell<K, C> cell) throws IOException {
    if (cell.epoch == epoch) {
      backend.setCurrentKey(cell.key);
      values.update(Encoded.of(cell, contents, buffer));
    }
  }
}
