package io.millrace.split.batch;

import io.millrace.split.route.Lanes;
import io.millrace.split.route.Splitter;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Copies each record to its batches, as the batch, a salt and the record. A batch's key group
 * follows from its number with the bits reversed: neighbours then lie far apart at any parallelism,
 * and every upstream subtask, before and after a rescale, agrees on the place.
 */
public final class BatchSplitter<T> extends Splitter<T, Tuple3<Long, Integer, T>> {
  private final Grid batches;

  private transient Lanes lanes;
  private transient Counter dropped;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public BatchSplitter(Batches<T> batches) {
    this.batches = batches.grid();
  }

  @Override
  public void open() throws Exception {
    super.open();
    lanes = Lanes.behind(this);
    dropped = metrics.counter("numLateRecordsDropped");
  }

  @Override
  public void processElement(StreamRecord<T> element) {
    long time = timestampOf(element);
    if (!batches.covers(time)) {
      dropped.inc();
      return;
    }
    Pane pane = batches.paneOf(time);
    for (long batch = pane.firstWindow(); batch <= pane.lastWindow(); batch += batches.slide()) {
      long place = Long.reverse(Math.floorDiv(batch, batches.slide())) >>> Integer.SIZE;
      int salt = lanes.saltToShare(Lanes.hash(batch), place, 1L << Integer.SIZE);
      emit(Tuple3.of(batch, salt, element.getValue()), element);
    }
  }
}
