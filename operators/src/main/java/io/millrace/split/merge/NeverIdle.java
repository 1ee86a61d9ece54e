package io.millrace.split.merge;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Keeps a worker among those that the merger waits for. When idle input resumes, the first worker
 * to wake would otherwise move the merger's watermark alone, and the others' results would be late.
 */
public final class NeverIdle<T> extends AbstractStreamOperator<T>
    implements OneInputStreamOperator<T, T> {
  @Override
  public void processElement(StreamRecord<T> element) {
    output.collect(element);
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) {}
}
