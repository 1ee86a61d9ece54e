package io.millrace.bench.windows;

import static java.util.Objects.requireNonNull;

import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Stops;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Linear Road's stops by the poster's method, with everything packed. */
final class PosterWindows extends AbstractStreamOperator<Result>
    implements OneInputStreamOperator<Report, Result> {
  private transient @Nullable PosterState<Report> windows;
  private long nextEnd = Script.START / Stops.SLIDE.toMillis() * Stops.SLIDE.toMillis();

  @Override
  public void open() {
    windows = new PosterState<>(Stops.SIZE, Stops.SLIDE, report -> 1000L * report.time);
  }

  @Override
  public void processElement(StreamRecord<Report> element) throws Exception {
    requireNonNull(windows).add(element.getValue().vehicle, element.getValue());
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    while (nextEnd + Stops.SLIDE.toMillis() - 1 <= mark.getTimestamp()) {
      nextEnd += Stops.SLIDE.toMillis();
      requireNonNull(windows).slide(nextEnd, this::emit);
    }
    super.processWatermark(mark);
  }

  private void emit(int vehicle, List<Report> reports) {
    output.collect(
        new StreamRecord<>(Result.of(vehicle, nextEnd, Stops.countIn(reports), 0), nextEnd - 1));
  }
}
