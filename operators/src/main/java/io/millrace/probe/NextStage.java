package io.millrace.probe;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Passes traces on. */
final class NextStage<I, O> extends Stage<Traced<I>, I, O, Traced<O>> {
  private static final long serialVersionUID = 1;

  NextStage(FlatMapFunction<I, O> function) {
    super(function);
  }

  @Override
  public void processElement(StreamRecord<Traced<I>> record) throws Exception {
    execute(record, record.getValue().value(), record.getValue().trace());
  }

  @Override
  void emit(O value, @Nullable Trace trace, Collector<Traced<O>> downstream) {
    downstream.collect(traced(value, trace));
  }
}
