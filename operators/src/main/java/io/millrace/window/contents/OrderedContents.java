package io.millrace.window.contents;

import io.millrace.pack.Packer;
import io.millrace.pack.RecordList;
import io.millrace.window.fold.ObjectFold;
import io.millrace.window.fold.UserFold;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import io.millrace.window.pane.Timeline;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * For any aggregate function: each window's accumulator sees its records in arrival order, and is
 * never merged.
 *
 * <p>Records wait in a short buffer. A key with few records never fills it, and its windows are
 * folded from the buffer shortly before they fire. A busy key empties the buffer into one
 * accumulator per window, a batch at a time, so that the accumulator stays in the CPU's cache.
 */
public final class OrderedContents<T, A, V> implements Contents<T, V, OrderedContents.Key<T, A>> {
  private static final int LONGEST_BUFFER = 64;
  private static final int FEWEST_FOR_LOOKAHEAD = 4;

  private final Setting setting;
  private final Grid grid;
  private final ObjectFold<T, A, V> fold;
  private final Packer<T> packer;
  private final long bufferLimit;

  /** The state of one key. Each part is null until it is needed. */
  public static final class Key<T, A> {
    private @Nullable RecordList<T> buffer;
    private @Nullable Timeline<ObjectFold.Accumulators> windows;
    private @Nullable Lookahead<T, A> ahead;

    /** State that is read from the backend for each result would only waste a lookahead. */
    private boolean firedSinceRead;
  }

  public OrderedContents(UserFold<T, A, V> folds, TypeInformation<T> type, Setting setting) {
    this.setting = setting;
    this.grid = setting.grid();
    this.fold = folds.create(setting.serializers());
    this.packer = new Packer<>(type, setting.serializers());
    this.bufferLimit = Math.min(LONGEST_BUFFER, grid.overlap() / 2);
  }

  @Override
  public String signature() {
    return fold.signature() + " per window, of " + packer.signature();
  }

  @Override
  public Key<T, A> create() {
    return new Key<>();
  }

  @Override
  public void add(Key<T, A> key, T record, long time, Pane pane, Frontier frontier) {
    if (bufferLimit < 2) {
      long first = Math.max(pane.firstWindow(), frontier.live());
      for (long window = pane.lastWindow(); window >= first; window -= grid.slide()) {
        int index = windows(key).obtain(window, fold);
        fold.add(windows(key).slots(), index, record);
      }
      return;
    }
    if (key.buffer == null) {
      key.buffer = new RecordList<>();
    }
    RecordList<T> buffer = key.buffer;
    T kept = packer.keep(record, setting.inputsReused());
    buffer.add(pane.start(), kept);
    if (key.ahead != null) {
      key.ahead.add(kept, pane.firstWindow(), pane.lastWindow(), grid, fold);
    }
    if (buffer.size() >= bufferLimit) {
      for (long window = firstBuffered(key, frontier.live());
          window != Grid.NONE;
          window = firstBuffered(key, window + grid.slide())) {
        int index = windows(key).obtain(window, fold);
        fold.addAll(windows(key).slots(), index, buffer, window, window + grid.size());
      }
      key.buffer = null;
      key.ahead = null;
    }
  }

  @Override
  public @Nullable V result(Key<T, A> key, long window) {
    Lookahead<T, A> ahead = lookahead(key, window);
    if (ahead != null) {
      A ready = ahead.take(grid);
      if (ahead.isSpent()) {
        key.ahead = null;
      }
      return fold.finish(ready);
    }
    A accumulator = null;
    int index = key.windows == null ? -1 : key.windows.find(window, fold);
    if (index >= 0) {
      ObjectFold.Accumulators slots = windows(key).slots();
      accumulator = setting.refires() ? fold.copyOf(slots, index) : fold.take(slots, index);
    }
    if (key.buffer != null) {
      accumulator = fold.addAll(accumulator, key.buffer, window, window + grid.size());
    }
    return fold.finish(accumulator);
  }

  @Override
  public void expire(Key<T, A> key, Frontier frontier) {
    if (key.buffer != null) {
      key.buffer.dropBefore(frontier.live());
    }
    if (key.windows != null) {
      key.windows.dropBefore(frontier.live(), fold);
    }
  }

  @Override
  public long firstWindow(Key<T, A> key, long from) {
    long folded = key.windows == null ? Grid.NONE : key.windows.firstFrom(from, fold);
    return Math.min(folded, firstBuffered(key, from));
  }

  @Override
  public long touch(Key<T, A> key) {
    if (key.buffer != null && key.ahead != null) {
      return key.buffer.size() + key.ahead.touch();
    }
    return (key.buffer == null ? 0 : key.buffer.touch())
        + (key.windows == null ? 0 : key.windows.touch(fold));
  }

  @Override
  public long bytes(Key<T, A> key) {
    return 32
        + (key.ahead == null ? 0 : key.ahead.bytes(fold))
        + (key.buffer == null ? 0 : packer.bytes(key.buffer))
        + (key.windows == null ? 0 : key.windows.bytes(fold));
  }

  @Override
  public Key<T, A> copy(Key<T, A> key) {
    Key<T, A> copy = new Key<>();
    copy.buffer = key.buffer == null ? null : packer.copy(key.buffer);
    copy.windows = key.windows == null ? null : new Timeline<>(key.windows, fold);
    return copy;
  }

  @Override
  public void write(Key<T, A> key, DataOutputView out) throws IOException {
    byte[] buffer = key.buffer == null ? new byte[0] : packer.pack(key.buffer);
    out.writeInt(buffer.length);
    out.write(buffer);
    out.writeBoolean(key.windows != null);
    if (key.windows != null) {
      key.windows.write(out, fold);
    }
  }

  @Override
  public Key<T, A> read(DataInputView in) throws IOException {
    Key<T, A> key = new Key<>();
    byte[] buffer = new byte[in.readInt()];
    in.readFully(buffer);
    key.buffer = buffer.length == 0 ? null : packer.unpack(buffer);
    key.windows = in.readBoolean() ? new Timeline<>(in, fold) : null;
    return key;
  }

  /** The key's lookahead at a window. One is made if the key has nothing but a buffer. */
  private @Nullable Lookahead<T, A> lookahead(Key<T, A> key, long window) {
    if (key.ahead == null || !key.ahead.isAt(window)) {
      key.ahead =
          key.firedSinceRead
                  && !setting.refires()
                  && key.windows == null
                  && key.buffer != null
                  && key.buffer.size() >= FEWEST_FOR_LOOKAHEAD
              ? new Lookahead<>(window, key.buffer, grid, fold)
              : null;
      key.firedSinceRead = true;
    }
    return key.ahead;
  }

  private long firstBuffered(Key<T, A> key, long from) {
    return key.buffer == null ? Grid.NONE : grid.firstHolding(key.buffer.firstFrom(from), from);
  }

  private Timeline<ObjectFold.Accumulators> windows(Key<T, A> key) {
    if (key.windows == null) {
      key.windows = new Timeline<>(fold);
    }
    return key.windows;
  }
}
