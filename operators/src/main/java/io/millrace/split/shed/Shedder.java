package io.millrace.split.shed;

import io.millrace.split.route.Splitter;
import io.millrace.window.Aggregates.ToDouble;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.metrics.TimerGauge;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Passes on the records that {@link Admission} keeps, and sends the rest to a side output. */
public final class Shedder<T> extends Splitter<T, T> {
  private final long bound;
  private final ToDouble<T> priority;
  private final OutputTag<T> droppedTag;

  private transient Admission admission;
  private transient Counter dropped;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public Shedder(long boundMillis, ToDouble<T> priority, OutputTag<T> droppedTag) {
    this.bound = boundMillis;
    this.priority = priority;
    this.droppedTag = droppedTag;
  }

  @Override
  public void open() throws Exception {
    super.open();
    TimerGauge idle =
        getContainingTask()
            .getEnvironment()
            .getMetricGroup()
            .getIOMetricGroup()
            .getIdleTimeMsPerSecond();
    admission = new Admission(bound, idle::getAccumulatedCount, now());
    dropped = metrics.counter("shedRecords");
    metrics.gauge("shedDelayMs", admission::delay);
  }

  @Override
  public void processElement(StreamRecord<T> element) {
    if (admission.admits(timestampOf(element), priority.of(element.getValue()), now())) {
      output.collect(element);
    } else {
      dropped.inc();
      output.collect(droppedTag, element);
    }
  }

  private long now() {
    return getProcessingTimeService().getCurrentProcessingTime();
  }
}
