package io.millrace.window.combine;

import io.millrace.window.fold.Fold;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.java.tuple.Tuple3;
import org.jspecify.annotations.Nullable;

/**
 * One pane's accumulators by key, in open addressing. A slot's label counts its records, and is
 * zero while the slot is free. Each key has an id, which is a whole-number key itself and otherwise
 * its hash code, so that a search seldom has to follow a reference.
 */
final class PaneTable<K, T, A, S> {
  private final Fold<T, A, ?, S> fold;
  private final TypeSerializer<K> keySerializer;
  private final boolean wholeNumbers;
  private @Nullable Object[] keys;
  private long[] ids;
  private S slots;
  private int size;
  private long records;

  PaneTable(Fold<T, A, ?, S> fold, TypeSerializer<K> keySerializer, int expectedKeys) {
    this.fold = fold;
    this.keySerializer = keySerializer;
    this.wholeNumbers =
        keySerializer instanceof LongSerializer || keySerializer instanceof IntSerializer;
    this.keys = new Object[Integer.highestOneBit(Math.max(8, expectedKeys + expectedKeys / 2)) * 2];
    this.ids = new long[keys.length];
    this.slots = fold.allocate(keys.length);
  }

  int size() {
    return size;
  }

  long records() {
    return records;
  }

  /** The estimated heap of the table. */
  long bytes() {
    return fold.bytes(slots, size) + 12L * keys.length + 32L * size;
  }

  void add(K key, T record) {
    records++;
    int index = indexOf(key);
    if (fold.label(slots, index) == 0) {
      if (++size * 3 > keys.length * 2) {
        grow();
        index = indexOf(key);
      }
      keys[index] = keySerializer.copy(key);
      ids[index] = idOf(key);
      fold.clear(slots, index);
    }
    fold.setLabel(slots, index, fold.label(slots, index) + 1);
    fold.add(slots, index, record);
  }

  /** Hands over each key with its count of records and its accumulator. The table is then spent. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  void drain(Consumer<Tuple3<K, Long, A>> partials) {
    for (int i = 0; i < keys.length; i++) {
      A accumulator = keys[i] == null ? null : fold.take(slots, i);
      if (accumulator != null) {
        partials.accept(Tuple3.of((K) keys[i], fold.label(slots, i), accumulator));
      }
    }
  }

  private int indexOf(Object key) {
    int mask = keys.length - 1;
    long id = idOf(key);

    int index = (int) ((id * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (fold.label(slots, index) != 0
        && !(ids[index] == id && (wholeNumbers || key.equals(keys[index])))) {
      index = (index + 1) & mask;
    }
    return index;
  }

  private static long idOf(Object key) {
    return key instanceof Long number ? number : key.hashCode();
  }

  private void grow() {
    @Nullable Object[] oldKeys = keys;
    S oldSlots = slots;
    keys = new Object[2 * oldKeys.length];
    ids = new long[keys.length];
    slots = fold.allocate(keys.length);
    for (int i = 0; i < oldKeys.length; i++) {
      Object key = oldKeys[i];
      if (key != null) {
        int index = indexOf(key);
        keys[index] = key;
        ids[index] = idOf(key);
        fold.move(oldSlots, i, slots, index, 1);
      }
    }
  }
}
