package io.millrace.window.combine;

import static java.util.Objects.requireNonNull;

import io.millrace.window.fold.Fold;
import io.millrace.window.fold.UserFold;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/**
 * Emits each record either as it is or as part of a partial result: a key, a count of records and
 * their accumulator, stamped with the start of their pane.
 *
 * <p>It holds a record only while this subtask's watermark has closed none of the record's windows.
 * The watermark downstream is no further on, so holding makes nothing late. That argument fails for
 * a subtask that has been idle, since the others may have moved on without it; such a subtask stops
 * combining. Everything is flushed before a barrier, so the operator has no state.
 */
public final class Combiner<K, T, A> extends AbstractStreamOperator<Either<T, Tuple3<K, Long, A>>>
    implements OneInputStreamOperator<T, Either<T, Tuple3<K, Long, A>>> {
  private static final long MOST_BYTES = 16 << 20;
  private static final int RECORDS_BETWEEN_WEIGHINGS = 1024;

  private final Grid grid;
  private final Fold.Factory<T, A, ?> folds;
  private final KeySelector<T, K> selector;
  private final TypeInformation<K> keyType;
  private final TypeInformation<T> recordType;

  private transient Fold<T, A, ?, ?> fold;
  private transient TypeSerializer<K> keySerializer;
  private transient UnaryOperator<T> owned;
  private transient TreeMap<Long, PaneTable<K, T, A, ?>> tables;
  private transient Payoff payoff;
  private transient Pane pane;
  private transient @Nullable PaneTable<K, T, A, ?> table;
  private transient long firstOpen;
  private transient long held;
  private transient int lastSize;
  private transient boolean overtaken;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public Combiner(
      Grid grid,
      Fold.Factory<T, A, ?> folds,
      KeySelector<T, K> selector,
      TypeInformation<K> keyType,
      TypeInformation<T> recordType) {
    this.grid = grid;
    this.folds = folds;
    this.selector = selector;
    this.keyType = keyType;
    this.recordType = recordType;
  }

  @Override
  public void open() throws Exception {
    super.open();
    fold = folds.create(getRuntimeContext()::createSerializer);
    keySerializer = getRuntimeContext().createSerializer(keyType);
    // A user's function may keep or change its record, which the shuffle would have made its own.
    owned =
        getExecutionConfig().isObjectReuseEnabled() && folds instanceof UserFold<?, ?, ?>
            ? getRuntimeContext().createSerializer(recordType)::copy
            : UnaryOperator.identity();
    tables = new TreeMap<>();
    payoff = new Payoff();
    pane = Pane.EMPTY;
    firstOpen = Long.MIN_VALUE;
  }

  @Override
  public void processElement(StreamRecord<T> element) throws Exception {
    T record = element.getValue();
    PaneTable<K, T, A, ?> target = payoff.worthTrying() ? tableFor(element.getTimestamp()) : null;
    if (target == null) {
      Either<T, Tuple3<K, Long, A>> whole = Either.Left(record);
      output.collect(
          element.hasTimestamp()
              ? new StreamRecord<>(whole, element.getTimestamp())
              : new StreamRecord<>(whole));
      return;
    }
    target.add(
        requireNonNull(selector.getKey(record), "A record's key is null."), owned.apply(record));
    if (++held % RECORDS_BETWEEN_WEIGHINGS == 0
        && tables.values().stream().mapToLong(PaneTable::bytes).sum() > MOST_BYTES) {
      flushBefore(Grid.NONE);
    }
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    firstOpen = Math.max(firstOpen, grid.firstOpen(mark.getTimestamp()));
    flushBefore(firstOpen);
    super.processWatermark(mark);
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) throws Exception {
    if (status.isIdle()) {
      overtaken = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() > 1;
      flushBefore(Grid.NONE);
    }
    super.processWatermarkStatus(status);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    flushBefore(Grid.NONE);
  }

  @Override
  public void finish() {
    flushBefore(Grid.NONE);
  }

  /** The table for a time, or null if its records may not be held. */
  private @Nullable PaneTable<K, T, A, ?> tableFor(long time) {
    if (!pane.contains(time)) {
      if (overtaken || !grid.covers(time)) {
        return null;
      }
      pane = grid.paneOf(time);
      boolean holdable = pane.firstWindow() >= firstOpen && pane.firstWindow() <= pane.lastWindow();
      table = holdable ? tables.computeIfAbsent(pane.start(), start -> newTable()) : null;
    }
    return table;
  }

  private PaneTable<K, T, A, ?> newTable() {
    int expected = lastSize;
    lastSize = 0;
    return new PaneTable<>(fold, keySerializer, expected);
  }

  /** Flushes the panes that lie in a window before the given one. */
  private void flushBefore(long window) {
    pane = Pane.EMPTY;
    table = null;
    while (!tables.isEmpty() && grid.paneOf(tables.firstKey()).firstWindow() < window) {
      long start = tables.firstKey();
      PaneTable<K, T, A, ?> full = tables.pollFirstEntry().getValue();
      full.drain(partial -> output.collect(new StreamRecord<>(Either.Right(partial), start)));
      payoff.flushed(full.records(), full.size());
      lastSize = full.size();
    }
  }
}
