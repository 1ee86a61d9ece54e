package io.millrace.window.pane;

import io.millrace.window.fold.Slots;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * One key's panes, as a queue of two stacks. A window's aggregate takes an amortised constant
 * number of merges and no inverse, so nothing drifts and a NaN leaves with its pane.
 *
 * <pre>
 *   head | front ........ | back ........... | open ........ | tail
 * </pre>
 *
 * A front slot holds its own pane merged with the later ones of the front. Back slots hold one pane
 * each, and the spare slot holds all of them merged. Open panes have been in no window yet. A
 * window is the first front slot merged with the spare; when the front runs out, the back becomes
 * it. Windows must be asked for in order, and merging must be associative and commutative.
 */
public class PaneQueue<S> extends Timeline<S> {
  private static final int BACK_TOTAL = 0;

  /** The number of panes in the front. */
  private int front;

  /** The number of panes in the front and the back. */
  private int closed;

  public PaneQueue(Slots<S> ops) {
    super(ops);
  }

  public PaneQueue(PaneQueue<S> original, Slots<S> ops) {
    super(original, ops);
    front = original.front;
    closed = original.closed;
  }

  public PaneQueue(DataInputView in, Slots<S> ops) throws IOException {
    super(in, ops);
    front = in.readInt();
    closed = in.readInt();
  }

  /** Whether a pane comes after all that have been in a window, so that its slot is its own. */
  public boolean isOpen(long pane, Slots<S> ops) {
    return closed == 0 || pane > ops.label(slots, head + closed - 1);
  }

  /** Merges an accumulator into a pane that is not {@link #isOpen open}. */
  public void amend(long pane, S source, int from, Slots<S> ops) {
    int before = tail - head;
    int index = obtain(pane, ops);
    boolean inserted = tail - head > before;
    boolean inFront = index < head + front;
    closed += inserted ? 1 : 0;
    if (!inFront) {
      ops.merge(source, from, slots, index);
      ops.merge(source, from, slots, BACK_TOTAL);
      return;
    }
    if (inserted) {
      front++;
      ops.merge(slots, index + 1, slots, index);
    }
    for (int i = head; i <= index; i++) {
      ops.merge(source, from, slots, i);
    }
  }

  /** Merges all panes before {@code end} into a slot. Those before the window were dropped. */
  public void collect(long end, S target, int into, Slots<S> ops) {
    for (; head + closed < tail && ops.label(slots, head + closed) < end; closed++) {
      ops.merge(slots, head + closed, slots, BACK_TOTAL);
    }
    if (front > 0) {
      ops.merge(slots, head, target, into);
    }
    if (closed > front) {
      ops.merge(slots, BACK_TOTAL, target, into);
    }
  }

  @Override
  public void write(DataOutputView out, Slots<S> ops) throws IOException {
    super.write(out, ops);
    out.writeInt(front);
    out.writeInt(closed);
  }

  @Override
  void dropFirst(Slots<S> ops) {
    if (front == 0 && closed > 0) {
      for (int i = head + closed - 2; i > head; i--) {
        ops.merge(slots, i + 1, slots, i);
      }
      ops.clear(slots, BACK_TOTAL);
      front = closed;
    }
    if (front > 0) {
      front--;
      closed--;
    }
    super.dropFirst(ops);
  }
}
