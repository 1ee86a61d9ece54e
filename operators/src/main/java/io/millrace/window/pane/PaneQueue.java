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
 * window is the head merged with the spare; when the front runs out, the back becomes it. That
 * merge is made in the head itself, so a window with the same panes as the last takes none. Windows
 * must be asked for in order, and merging must be associative and commutative.
 */
public class PaneQueue<S> extends Timeline<S> {
  private static final int BACK_TOTAL = 0;

  /** The number of panes in the front. */
  private int front;

  /** The number of panes in the front and the back. */
  private int closed;

  /** Whether the head holds the back too. */
  private boolean whole;

  public PaneQueue(Slots<S> ops) {
    super(ops);
  }

  public PaneQueue(PaneQueue<S> original, Slots<S> ops) {
    super(original, ops);
    front = original.front;
    closed = original.closed;
    whole = original.whole;
  }

  public PaneQueue(DataInputView in, Slots<S> ops) throws IOException {
    super(in, ops);
    front = in.readInt();
    closed = in.readInt();
    whole = in.readBoolean();
  }

  /** Whether a pane comes after all that have been in a window, so that its slot is its own. */
  public boolean isOpen(long pane, Slots<S> ops) {
    return closed == 0 || pane > ops.label(slots, head + closed - 1);
  }

  /** Merges an accumulator into a pane that is not {@link #isOpen open}. */
  public void amend(long pane, S source, int from, Slots<S> ops) {
    if (whole && pane < ops.label(slots, head)) {
      // The head is about to be second, where it may hold nothing but the front.
      turnBackToFront(ops);
    }
    int before = tail - head;
    int index = obtain(pane, ops);
    boolean inserted = tail - head > before;
    boolean inFront = index < head + front;
    closed += inserted ? 1 : 0;
    if (!inFront) {
      ops.merge(source, from, slots, index);
      addToBack(source, from, ops);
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

  /**
   * The index of a slot that holds all panes before {@code end}, of which there is at least one.
   * Those before the window were dropped.
   */
  public int total(long end, Slots<S> ops) {
    for (; head + closed < tail && ops.label(slots, head + closed) < end; closed++) {
      if (front > 0) {
        addToBack(slots, head + closed, ops);
      }
    }
    if (front == 0) {
      turnBackToFront(ops);
    } else if (!whole && closed > front) {
      ops.merge(slots, BACK_TOTAL, slots, head);
    }
    whole = true;
    return head;
  }

  /** Reads the head, and what an open pane will be merged with. */
  @Override
  public long touch(Slots<S> ops) {
    return head + closed < tail || head == tail ? super.touch(ops) : ops.touch(slots, head);
  }

  @Override
  public void write(DataOutputView out, Slots<S> ops) throws IOException {
    super.write(out, ops);
    out.writeInt(front);
    out.writeInt(closed);
    out.writeBoolean(whole);
  }

  @Override
  void dropFirst(Slots<S> ops) {
    if (closed > 0) {
      if (front == 0) {
        turnBackToFront(ops);
      }
      front--;
      closed--;
    }
    whole = false;
    super.dropFirst(ops);
  }

  private void addToBack(S source, int from, Slots<S> ops) {
    ops.merge(source, from, slots, BACK_TOTAL);
    if (whole) {
      ops.merge(source, from, slots, head);
    }
  }

  private void turnBackToFront(Slots<S> ops) {
    for (int i = head + closed - 2; i >= head + front; i--) {
      ops.merge(slots, i + 1, slots, i);
    }
    for (int i = whole ? head + 1 : head; i < head + front; i++) {
      ops.merge(slots, BACK_TOTAL, slots, i);
    }
    ops.clear(slots, BACK_TOTAL);
    front = closed;
  }
}
