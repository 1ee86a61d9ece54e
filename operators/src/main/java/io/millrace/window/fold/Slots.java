package io.millrace.window.fold;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Operations on an array of slots, each a long label and an accumulator. The array is a plain value
 * of type {@code S}, so that a key pays for no object per slot. No two slots share an accumulator.
 */
public interface Slots<S> {
  /** An array in which every label is zero. */
  S allocate(int capacity);

  int capacity(S slots);

  long label(S slots, int index);

  void setLabel(S slots, int index, long label);

  /** Makes the slot's accumulator that of no records. New slots have to be cleared before use. */
  void clear(S slots, int index);

  /** Merges one accumulator into another, and leaves the source as it was. */
  void merge(S source, int from, S target, int into);

  /** Moves slots as {@link System#arraycopy} does. Vacated slots have to be cleared before use. */
  void move(S source, int from, S target, int into, int count);

  /** Reads a slot's memory, and returns any number that depends on it. */
  long touch(S slots, int index);

  /** A copy that no change to the original reaches. */
  S copy(S slots);

  void write(S slots, int index, DataOutputView out) throws IOException;

  void read(S slots, int index, DataInputView in) throws IOException;

  /** The estimated heap of an array with so many slots in use. */
  long bytes(S slots, int used);
}
