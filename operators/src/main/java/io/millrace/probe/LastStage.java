package io.millrace.probe;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Ends traces, and reports the delay from end to end. */
final class LastStage<I, O> extends Stage<Traced<I>, I, O, O> {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("NullAway.Init") // Flink calls open() first.
  private transient RecentDelays delays;

  LastStage(FlatMapFunction<I, O> function) {
    super(function);
  }

  @Override
  public void open() throws Exception {
    super.open();
    delays = new RecentDelays();
    taskMetrics().gauge("delayP50Micros", () -> delays.percentile(50, Trace.nowMicros()));
    taskMetrics().gauge("delayP95Micros", () -> delays.percentile(95, Trace.nowMicros()));
  }

  @Override
  public void processElement(StreamRecord<Traced<I>> record) throws Exception {
    execute(record, record.getValue().value(), record.getValue().trace());
  }

  @Override
  void emit(O value, @Nullable Trace trace, Collector<O> downstream) {
    downstream.collect(value);
    if (trace != null) {
      delays.add(trace.arrivedMicros(), Trace.nowMicros());
    }
  }
}
