package io.millrace.split.batch;

import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** What a function may ask while it evaluates one window of a batch. */
record WindowContext(InternalTimerService<?> time, Output<?> results, long timestamp)
    implements InternalWindowFunction.InternalWindowContext {
  @Override
  public long currentProcessingTime() {
    return time.currentProcessingTime();
  }

  @Override
  public long currentWatermark() {
    return time.currentWatermark();
  }

  @Override
  public KeyedStateStore windowState() {
    return globalState();
  }

  @Override
  public KeyedStateStore globalState() {
    throw new UnsupportedOperationException(
        "Splits.windowAll evaluates each window once, on any subtask, so its function has no state."
            + " Keep the state in an operator after the windows, which gets their results in"
            + " order.");
  }

  @Override
  public <X> void output(OutputTag<X> tag, X value) {
    results.collect(tag, new StreamRecord<>(value, timestamp));
  }
}
