package io.millrace.window.fold;

import io.millrace.pack.Footprint;
import io.millrace.pack.RecordList;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A user's function on slots. As in Flink's state, a null accumulator stands for no records. */
public final class ObjectFold<T, A, V> implements Fold<T, A, V, ObjectFold.Accumulators> {
  private final AggregateFunction<T, A, V> function;
  private final TypeSerializer<A> serializer;
  private final Footprint footprint = new Footprint();

  /** The array of slots. */
  public static final class Accumulators {
    private final long[] labels;
    private final @Nullable Object[] values;

    private Accumulators(long[] labels) {
      this.labels = labels;
      this.values = new Object[labels.length];
    }
  }

  ObjectFold(AggregateFunction<T, A, V> function, TypeSerializer<A> serializer) {
    this.function = function;
    this.serializer = serializer;
  }

  @Override
  public String signature() {
    return function instanceof Reducing<?> ? "reduced records" : "accumulators";
  }

  @Override
  public Accumulators allocate(int capacity) {
    return new Accumulators(new long[capacity]);
  }

  @Override
  public int capacity(Accumulators slots) {
    return slots.labels.length;
  }

  @Override
  public long label(Accumulators slots, int index) {
    return slots.labels[index];
  }

  @Override
  public void setLabel(Accumulators slots, int index, long label) {
    slots.labels[index] = label;
  }

  @Override
  public void clear(Accumulators slots, int index) {
    slots.values[index] = null;
  }

  @Override
  public void add(Accumulators slots, int index, T record) {
    put(slots, index, add(take(slots, index), record));
  }

  /** Adds a record to a loose accumulator, which the caller gives up. */
  public @Nullable A add(@Nullable A accumulator, T record) {
    return function.add(record, accumulator == null ? function.createAccumulator() : accumulator);
  }

  /** Adds the records from {@code start} up to but not including {@code end}, in their order. */
  public void addAll(Accumulators slots, int index, RecordList<T> records, long start, long end) {
    put(slots, index, addAll(take(slots, index), records, start, end));
  }

  /** The same for a loose accumulator, which the caller gives up. */
  public @Nullable A addAll(@Nullable A initial, RecordList<T> records, long start, long end) {
    A accumulator = initial;
    for (int i = 0, count = records.size(); i < count; i++) {
      long time = records.time(i);
      if (time >= start && time < end) {
        accumulator = add(accumulator, records.get(i));
      }
    }
    if (accumulator != null) {
      footprint.offer(accumulator);
    }
    return accumulator;
  }

  /** A copy of a slot's accumulator. Flink lets a function change any that it is given. */
  public @Nullable A copyOf(Accumulators slots, int index) {
    A accumulator = take(slots, index);
    return accumulator == null ? null : serializer.copy(accumulator);
  }

  /** The result of a loose accumulator, which the caller gives up. */
  public @Nullable V finish(@Nullable A accumulator) {
    return accumulator == null ? null : function.getResult(accumulator);
  }

  /** Into an empty slot this is a copy, and does not call the user's {@code merge}. */
  @Override
  public void merge(Accumulators source, int from, Accumulators target, int into) {
    A accumulator = copyOf(source, from);
    if (accumulator != null) {
      absorb(target, into, accumulator);
    }
  }

  @Override
  public void absorb(Accumulators slots, int index, A accumulator) {
    A present = take(slots, index);
    put(slots, index, present == null ? accumulator : function.merge(present, accumulator));
  }

  @Override
  @SuppressWarnings("unchecked") // Only put() fills a slot.
  public @Nullable A take(Accumulators slots, int index) {
    return (A) slots.values[index];
  }

  @Override
  public @Nullable V result(Accumulators slots, int index) {
    return finish(copyOf(slots, index));
  }

  @Override
  public void move(Accumulators source, int from, Accumulators target, int into, int count) {
    System.arraycopy(source.labels, from, target.labels, into, count);
    System.arraycopy(source.values, from, target.values, into, count);
    if (source == target && into < from) {
      Arrays.fill(source.values, Math.max(from, into + count), from + count, null);
    }
  }

  @Override
  public long touch(Accumulators slots, int index) {
    // Testing an object's class reads its header.
    return slots.labels[index] + (slots.values[index] instanceof Number ? 1 : 0);
  }

  @Override
  public Accumulators copy(Accumulators slots) {
    Accumulators copy = new Accumulators(slots.labels.clone());
    for (int i = 0; i < slots.labels.length; i++) {
      merge(slots, i, copy, i);
    }
    return copy;
  }

  @Override
  public void write(Accumulators slots, int index, DataOutputView out) throws IOException {
    A accumulator = take(slots, index);
    out.writeLong(slots.labels[index]);
    out.writeBoolean(accumulator != null);
    if (accumulator != null) {
      serializer.serialize(accumulator, out);
    }
  }

  @Override
  public void read(Accumulators slots, int index, DataInputView in) throws IOException {
    slots.labels[index] = in.readLong();
    put(slots, index, in.readBoolean() ? serializer.deserialize(in) : null);
  }

  @Override
  public long bytes(Accumulators slots, int used) {
    return 56 + 12L * slots.labels.length + used * accumulatorBytes();
  }

  /** The estimated heap of one accumulator. */
  public long accumulatorBytes() {
    return footprint.bytes();
  }

  /** Most functions return the accumulator that they were given, and a store costs a barrier. */
  @SuppressWarnings("ReferenceEquality")
  private void put(Accumulators slots, int index, @Nullable A accumulator) {
    if (slots.values[index] != accumulator) {
      slots.values[index] = accumulator;
    }
    if (accumulator != null) {
      footprint.offer(accumulator);
    }
  }
}
