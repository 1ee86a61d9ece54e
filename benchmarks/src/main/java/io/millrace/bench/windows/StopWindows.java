package io.millrace.bench.windows;

import io.millrace.pack.Threshold;
import io.millrace.window.TimeWindows;
import io.millrace.window.Windows;
import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Stops;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Linear Road's stops, from windows that keep their records. */
final class StopWindows {
  private StopWindows() {}

  static DataStream<Result> of(Engine engine, DataStream<Report> reports) {
    KeyedStream<Report, Integer> keyed = reports.keyBy(Shape.REPORTS.key(), Types.INT);
    TimeWindows<Report, Integer> ours = Windows.sliding(keyed, Stops.SIZE, Stops.SLIDE);
    return switch (engine) {
      case UNPACKED -> ours.apply(new Count());
      case PACKED -> ours.packAfter(Duration.ZERO).apply(new Count());
      case PACKED_REUSING ->
          Stops.of(reports, Threshold.fixed(Duration.ZERO))
              .map(stops -> Result.of(stops.vehicle(), stops.end(), stops.count(), 0));
      default -> keyed.transform("poster", Types.POJO(Result.class), new PosterWindows());
    };
  }

  private static final class Count implements WindowFunction<Report, Result, Integer, TimeWindow> {
    @Override
    public void apply(
        Integer vehicle, TimeWindow window, Iterable<Report> reports, Collector<Result> out) {
      out.collect(Result.of(vehicle, window.getEnd(), Stops.countIn((List<Report>) reports), 0));
    }
  }
}
