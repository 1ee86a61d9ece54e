package io.millrace.window.contents;

import io.millrace.window.fold.Fold;
import io.millrace.window.fold.Slots;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import io.millrace.window.pane.PaneQueue;
import io.millrace.window.pane.Timeline;
import java.io.IOException;
import java.util.function.ToLongFunction;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/**
 * For mergeable functions: one accumulator per pane. Under allowed lateness, a window that has
 * fired keeps an accumulator of its own until it expires, so that firing again takes one step.
 */
public final class PaneContents<I, V, S> implements Contents<I, V, PaneContents.Key<S>> {
  private final Grid grid;
  private final boolean refires;
  private final Fold<?, ?, V, S> fold;
  private final Intake<I, S> intake;
  private final ToLongFunction<I> recordsIn;
  private final S scratch;

  /** The state of one key: its panes, and its fired windows if they may fire again. */
  public static final class Key<S> extends PaneQueue<S> {
    private final @Nullable Timeline<S> fired;

    private Key(Slots<S> ops, boolean refires) {
      super(ops);
      fired = refires ? new Timeline<>(ops) : null;
    }

    private Key(Key<S> original, Slots<S> ops) {
      super(original, ops);
      fired = original.fired == null ? null : new Timeline<>(original.fired, ops);
    }

    private Key(DataInputView in, Slots<S> ops, boolean refires) throws IOException {
      super(in, ops);
      fired = refires ? new Timeline<>(in, ops) : null;
    }
  }

  private interface Intake<I, S> {
    void add(S slots, int index, I input);
  }

  private PaneContents(
      Fold<?, ?, V, S> fold, Intake<I, S> intake, ToLongFunction<I> recordsIn, Setting setting) {
    this.grid = setting.grid();
    this.refires = setting.refires();
    this.fold = fold;
    this.intake = intake;
    this.recordsIn = recordsIn;
    this.scratch = fold.allocate(1);
  }

  /** Contents that take records. */
  public static <T, V, S> Contents<T, V, ?> ofRecords(Fold<T, ?, V, S> fold, Setting setting) {
    return new PaneContents<T, V, S>(fold, fold::add, record -> 1, setting);
  }

  /** Contents that take a combiner's records and partial results. The stored form is the same. */
  public static <K, T, A, V, S> Contents<Either<T, Tuple3<K, Long, A>>, V, ?> ofCombined(
      Fold<T, A, V, S> fold, Setting setting) {
    Intake<Either<T, Tuple3<K, Long, A>>, S> intake =
        (slots, index, item) -> {
          if (item.isLeft()) {
            fold.add(slots, index, item.left());
          } else {
            fold.absorb(slots, index, item.right().f2);
          }
        };
    return new PaneContents<>(fold, intake, item -> item.isLeft() ? 1 : item.right().f1, setting);
  }

  @Override
  public String signature() {
    return fold.signature() + " per pane";
  }

  @Override
  public Key<S> create() {
    return new Key<>(fold, refires);
  }

  @Override
  public void add(Key<S> key, I input, long time, Pane pane, Frontier frontier) {
    if (pane.lastWindow() >= frontier.open()) {
      if (key.isOpen(pane.start(), fold)) {
        int index = key.obtain(pane.start(), fold);
        intake.add(key.slots(), index, input);
      } else {
        fold.clear(scratch, 0);
        intake.add(scratch, 0, input);
        key.amend(pane.start(), scratch, 0, fold);
      }
    }
    if (key.fired != null) {
      for (long window = Math.max(pane.firstWindow(), frontier.live());
          window <= pane.lastWindow() && window < frontier.open();
          window += grid.slide()) {
        int index = key.fired.obtain(window, fold);
        intake.add(key.fired.slots(), index, input);
      }
    }
  }

  @Override
  public @Nullable V result(Key<S> key, long window) {
    if (key.fired == null) {
      int total = key.total(window + grid.size(), fold);
      return fold.result(key.slots(), total);
    }
    boolean firstTime = key.fired.find(window, fold) < 0;
    int index = key.fired.obtain(window, fold);
    if (firstTime) {
      int total = key.total(window + grid.size(), fold);
      fold.merge(key.slots(), total, key.fired.slots(), index);
    }
    return fold.result(key.fired.slots(), index);
  }

  @Override
  public void expire(Key<S> key, Frontier frontier) {
    key.dropBefore(frontier.open(), fold);
    if (key.fired != null) {
      key.fired.dropBefore(frontier.live(), fold);
    }
  }

  @Override
  public long firstWindow(Key<S> key, long from) {
    long window = grid.firstHolding(key.firstFrom(from, fold), from);
    return key.fired == null ? window : Math.min(window, key.fired.firstFrom(from, fold));
  }

  @Override
  public long touch(Key<S> key) {
    return key.touch(fold);
  }

  @Override
  public long bytes(Key<S> key) {
    return 8 + key.bytes(fold) + (key.fired == null ? 0 : key.fired.bytes(fold));
  }

  @Override
  public long recordsIn(I input) {
    return recordsIn.applyAsLong(input);
  }

  @Override
  public Key<S> copy(Key<S> key) {
    return new Key<>(key, fold);
  }

  @Override
  public void write(Key<S> key, DataOutputView out) throws IOException {
    key.write(out, fold);
    if (key.fired != null) {
      key.fired.write(out, fold);
    }
  }

  @Override
  public Key<S> read(DataInputView in) throws IOException {
    return new Key<>(in, fold, refires);
  }
}
