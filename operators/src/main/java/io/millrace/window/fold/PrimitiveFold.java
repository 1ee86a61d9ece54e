package io.millrace.window.fold;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A ready-made aggregate on one array of longs, where a slot is its label and then its lanes. */
final class PrimitiveFold<T, V> implements Fold<T, long[], V, long[]> {
  private final Lane.Operation[] operations;
  private final List<Lane.Value<T>> values;
  private final Aggregate.Result<V> result;
  private final int stride;

  PrimitiveFold(Aggregate<T, V> aggregate) {
    this.operations =
        aggregate.lanes().stream().map(Lane::operation).toArray(Lane.Operation[]::new);
    this.values = new ArrayList<>(aggregate.lanes().stream().map(Lane::value).toList());
    this.result = aggregate.result();
    this.stride = 1 + operations.length;
  }

  @Override
  public String signature() {
    return Arrays.toString(operations).toLowerCase(Locale.ROOT);
  }

  @Override
  public long[] allocate(int capacity) {
    return new long[Math.multiplyExact(capacity, stride)];
  }

  @Override
  public int capacity(long[] slots) {
    return slots.length / stride;
  }

  @Override
  public long label(long[] slots, int index) {
    return slots[index * stride];
  }

  @Override
  public void setLabel(long[] slots, int index, long label) {
    slots[index * stride] = label;
  }

  @Override
  public void clear(long[] slots, int index) {
    for (int lane = 0, at = lanesOf(index); lane < operations.length; lane++, at++) {
      slots[at] = operations[lane].identity;
    }
  }

  @Override
  public void add(long[] slots, int index, T record) {
    for (int lane = 0, at = lanesOf(index); lane < operations.length; lane++, at++) {
      slots[at] = operations[lane].apply(slots[at], values.get(lane).of(record));
    }
  }

  @Override
  public void merge(long[] source, int from, long[] target, int into) {
    mergeLanes(source, lanesOf(from), target, lanesOf(into));
  }

  @Override
  public void absorb(long[] slots, int index, long[] accumulator) {
    mergeLanes(accumulator, 0, slots, lanesOf(index));
  }

  @Override
  public long[] take(long[] slots, int index) {
    return Arrays.copyOfRange(slots, lanesOf(index), lanesOf(index) + operations.length);
  }

  @Override
  public V result(long[] slots, int index) {
    return result.of(slots, lanesOf(index));
  }

  @Override
  public void move(long[] source, int from, long[] target, int into, int count) {
    System.arraycopy(source, from * stride, target, into * stride, count * stride);
  }

  @Override
  public long touch(long[] slots, int index) {
    return slots[index * stride] + slots[index * stride + operations.length];
  }

  @Override
  public long[] copy(long[] slots) {
    return slots.clone();
  }

  @Override
  public void write(long[] slots, int index, DataOutputView out) throws IOException {
    for (int i = 0; i < stride; i++) {
      out.writeLong(slots[index * stride + i]);
    }
  }

  @Override
  public void read(long[] slots, int index, DataInputView in) throws IOException {
    for (int i = 0; i < stride; i++) {
      slots[index * stride + i] = in.readLong();
    }
  }

  @Override
  public long bytes(long[] slots, int used) {
    return 16 + 8L * slots.length;
  }

  private int lanesOf(int index) {
    return index * stride + 1;
  }

  private void mergeLanes(long[] source, int from, long[] target, int into) {
    for (int lane = 0; lane < operations.length; lane++) {
      target[into + lane] = operations[lane].apply(target[into + lane], source[from + lane]);
    }
  }
}
