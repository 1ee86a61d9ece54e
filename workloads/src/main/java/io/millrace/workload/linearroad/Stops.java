package io.millrace.workload.linearroad;

import io.millrace.pack.Threshold;
import io.millrace.window.TimeWindows;
import io.millrace.window.Windows;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/**
 * How often a vehicle came to a stop in one window. Standing still for several reports is one stop.
 *
 * @param end the end of the window, in epoch milliseconds
 */
public record Stops(int vehicle, long end, int count) {
  public static final Duration SIZE = Duration.ofMinutes(10);
  public static final Duration SLIDE = Duration.ofSeconds(5);

  /** Counts every vehicle's stops over ten minutes, every five seconds. */
  public static SingleOutputStreamOperator<Stops> of(DataStream<Report> reports, Threshold idle) {
    return windows(reports, idle).evaluate(Stops::countIn, Types.INT, new Label());
  }

  /** The same, but every window is counted afresh from its reports, as in the poster. */
  public static SingleOutputStreamOperator<Stops> recounted(
      DataStream<Report> reports, Threshold idle) {
    return windows(reports, idle).apply(new Recount());
  }

  /** The stops in one vehicle's reports. Those that overtook each other on the way are put back. */
  public static int countIn(Iterable<Report> reports) {
    int stops = 0;
    Report previous = null;
    for (Report report : reports) {
      if (previous != null && report.time < previous.time) {
        return countIn(
            StreamSupport.stream(reports.spliterator(), false)
                .sorted(Comparator.comparingInt(each -> each.time))
                .toList());
      }
      if (report.speed == 0 && (previous == null || previous.speed != 0)) {
        stops++;
      }
      previous = report;
    }
    return stops;
  }

  private static TimeWindows<Report, Integer> windows(DataStream<Report> reports, Threshold idle) {
    return Windows.sliding(reports.keyBy(report -> report.vehicle, Types.INT), SIZE, SLIDE)
        .packAfter(idle);
  }

  /** The window function of {@link #recounted}. It serves Flink's own windows too. */
  public static final class Recount implements WindowFunction<Report, Stops, Integer, TimeWindow> {
    @Override
    public void apply(
        Integer vehicle, TimeWindow window, Iterable<Report> reports, Collector<Stops> out) {
      out.collect(new Stops(vehicle, window.getEnd(), countIn(reports)));
    }
  }

  private static final class Label implements WindowFunction<Integer, Stops, Integer, TimeWindow> {
    @Override
    public void apply(
        Integer vehicle, TimeWindow window, Iterable<Integer> count, Collector<Stops> out) {
      out.collect(new Stops(vehicle, window.getEnd(), count.iterator().next()));
    }
  }
}
