package io.millrace.split.route;

import static org.apache.flink.util.Preconditions.checkState;

import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The operator with which each way of splitting begins. */
public abstract class Splitter<T, O> extends AbstractStreamOperator<O>
    implements OneInputStreamOperator<T, O> {
  @Override
  public void open() throws Exception {
    super.open();
    if (getContainingTask().getEnvironment().getJobType() == JobType.BATCH) {
      throw new UnsupportedOperationException(
          "Millrace's splitters do not run in BATCH mode. Set execution.runtime-mode to STREAMING,"
              + " which handles bounded input too.");
    }
  }

  /** Emits a value with the timestamp of the record that it stands for. */
  protected final void emit(O value, StreamRecord<T> element) {
    output.collect(
        element.hasTimestamp()
            ? new StreamRecord<>(value, element.getTimestamp())
            : new StreamRecord<>(value));
  }

  protected static long timestampOf(StreamRecord<?> element) {
    checkState(
        element.getTimestamp() != Long.MIN_VALUE,
        "A record has no timestamp. Call assignTimestampsAndWatermarks before Splits.");
    return element.getTimestamp();
  }
}
