package io.millrace.split.cost;

import io.millrace.split.route.Lanes;
import io.millrace.split.route.Splitter;
import io.millrace.window.Aggregates.ToDouble;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Pairs each record with a number that, as a key, leads to the lane which the ledger picks. */
public final class Dealer<T> extends Splitter<T, Tuple2<Integer, T>> {
  private final ToDouble<T> cost;

  private transient Lanes lanes;
  private transient Ledger ledger;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public Dealer(ToDouble<T> cost) {
    this.cost = cost;
  }

  @Override
  public void open() throws Exception {
    super.open();
    lanes = Lanes.behind(this);
    ledger = new Ledger(lanes.count());
  }

  @Override
  public void processElement(StreamRecord<T> element) {
    int lane = ledger.assign(cost.of(element.getValue()));
    emit(Tuple2.of(lanes.saltToLane(0, lane), element.getValue()), element);
  }
}
