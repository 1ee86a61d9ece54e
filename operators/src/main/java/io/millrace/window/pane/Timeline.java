package io.millrace.window.pane;

import io.millrace.window.fold.Slots;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Accumulators in order of their time, in one array. Appending and dropping the first take
 * amortised constant time. Slot 0 is kept spare for {@link PaneQueue}.
 */
public class Timeline<S> {
  S slots;

  /** The slots in use are those from the head up to but not including the tail. */
  int head = 1;

  int tail = 1;

  public Timeline(Slots<S> ops) {
    slots = ops.allocate(2);
    ops.clear(slots, 0);
  }

  /** A copy that no change to the original reaches. */
  public Timeline(Timeline<S> original, Slots<S> ops) {
    slots = ops.copy(original.slots);
    head = original.head;
    tail = original.tail;
  }

  public Timeline(DataInputView in, Slots<S> ops) throws IOException {
    tail = in.readInt();
    slots = ops.allocate(tail + 1);
    for (int i = 0; i < tail; i++) {
      ops.read(slots, i, in);
    }
  }

  /** The array that indexes refer to. Both hold until the next insertion or drop. */
  public final S slots() {
    return slots;
  }

  /** The index of the slot for a time, or -1. */
  public final int find(long time, Slots<S> ops) {
    int index = search(time, ops);
    return index < tail && ops.label(slots, index) == time ? index : -1;
  }

  /** The index of the slot for a time, which is inserted empty if it was not there. */
  public final int obtain(long time, Slots<S> ops) {
    int index = search(time, ops);
    if (index < tail && ops.label(slots, index) == time) {
      return index;
    }
    if (tail == ops.capacity(slots)) {
      index -= head - 1;
      repack(ops);
    }
    if (index < tail) {
      ops.move(slots, index, slots, index + 1, tail - index);
    }
    tail++;
    ops.setLabel(slots, index, time);
    ops.clear(slots, index);
    return index;
  }

  /** The earliest time that is at least {@code from}, or {@link Grid#NONE}. */
  public final long firstFrom(long from, Slots<S> ops) {
    int index = head < tail && ops.label(slots, head) >= from ? head : search(from, ops);
    return index < tail ? ops.label(slots, index) : Grid.NONE;
  }

  public void dropBefore(long time, Slots<S> ops) {
    while (head < tail && ops.label(slots, head) < time) {
      dropFirst(ops);
    }
  }

  /** Reads both ends and the spare slot, to bring them into the CPU's cache. */
  public long touch(Slots<S> ops) {
    return ops.touch(slots, 0)
        + ops.touch(slots, Math.min(head, tail - 1))
        + ops.touch(slots, tail - 1);
  }

  /** The estimated heap of the timeline. */
  public final long bytes(Slots<S> ops) {
    return 32 + ops.bytes(slots, tail - head);
  }

  public void write(DataOutputView out, Slots<S> ops) throws IOException {
    out.writeInt(1 + tail - head);
    ops.write(slots, 0, out);
    for (int i = head; i < tail; i++) {
      ops.write(slots, i, out);
    }
  }

  void dropFirst(Slots<S> ops) {
    ops.clear(slots, head++);
    if (head > 8 && tail - head < head / 4) {
      repack(ops);
    }
  }

  /** The index of the first slot whose time is not earlier. Most records belong near the end. */
  private int search(long time, Slots<S> ops) {
    int low = head;
    int high = tail;
    if (low < high) {
      long last = ops.label(slots, high - 1);
      if (last <= time) {
        return last == time ? high - 1 : high;
      }
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ops.label(slots, middle) < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Moves the slots to the front of an array that has an eighth to a half of its room to spare. */
  private void repack(Slots<S> ops) {
    int used = tail - head;
    int capacity = ops.capacity(slots);
    S target = slots;
    if (capacity < used + used / 8 + 2 || capacity > 2 * used + 4) {
      target = ops.allocate(used + used / 4 + 3);
      ops.move(slots, 0, target, 0, 1);
    }
    ops.move(slots, head, target, 1, used);
    slots = target;
    head = 1;
    tail = 1 + used;
  }
}
