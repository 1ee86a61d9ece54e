package io.millrace.window.operator;

import io.millrace.window.contents.Contents;
import io.millrace.window.contents.Frontier;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import io.millrace.window.state.Cell;
import io.millrace.window.state.Cells;
import java.io.IOException;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Windows of a key's last {@code size} records, after every {@code slide} of them. A record's
 * number within its key takes the place of its time, so the contents are those of time windows.
 */
public final class CountWindowOperator<I, V, O, K>
    extends KeyedWindowOperator<I, V, O, K, GlobalWindow> {
  private transient Counting<?> counting;

  @SuppressWarnings("NullAway.Init") // start() sets the transient field.
  public CountWindowOperator(
      Definition definition, Evaluation<I, V, O, K, GlobalWindow> evaluation) {
    super(definition, evaluation, new GlobalWindow.Serializer());
  }

  @Override
  <C> void start(Contents<I, V, C> contents, Cells<K, C> opened) throws IOException {
    opened.restore(cell -> {});
    counting = new Counting<>(contents, opened);
  }

  @Override
  public void processElement(StreamRecord<I> element) throws Exception {
    counting.add(element.getValue());
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    emitter.setWatermark(mark.getTimestamp());
    super.processWatermark(mark);
  }

  private final class Counting<C> {
    private final Contents<I, V, C> contents;
    private final Cells<K, C> counted;

    Counting(Contents<I, V, C> contents, Cells<K, C> counted) {
      this.contents = contents;
      this.counted = counted;
    }

    void add(I input) throws Exception {
      Grid grid = definition.grid();
      Cell<K, C> cell = counted.current();
      long number = Math.max(cell.due, 0);
      cell.due = number + 1;
      Pane pane = grid.paneOf(number);
      long window = pane.firstWindow();
      if (window <= pane.lastWindow()) {
        contents.add(cell.state, input, number, pane, new Frontier(window, window));
      }
      if (grid.lastInstant(window) != number) {
        counted.changed(cell, contents.bytesAfterAdding(cell.state, cell.bytes()));
        return;
      }
      V value = contents.result(cell.state, window);
      // Of Flink's windows, only sliding count windows pass a null result on.
      if (value != null || grid.size() != grid.slide()) {
        emitter.emitEvenNull(cell.key, GlobalWindow.get(), value);
      }
      if (grid.overlap() == 1) {
        counted.remove(cell);
      } else {
        long next = window + grid.slide();
        contents.expire(cell.state, new Frontier(next, next));
        counted.changed(cell, contents.bytes(cell.state));
      }
    }
  }
}
