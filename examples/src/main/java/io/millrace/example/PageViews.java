package io.millrace.example;

import io.millrace.window.Aggregates;
import io.millrace.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Prints each page's views of the last hour, every ten minutes. */
public final class PageViews {
  private static final List<String> PAGES = List.of("/", "/", "/docs", "/pricing");
  private static final Instant START = Instant.parse("2026-01-01T09:00:00Z");

  /** A page was opened at a time, in epoch milliseconds. */
  public record View(String page, long time) {}

  private PageViews() {}

  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
    Windows.sliding(viewsByPage(job), Duration.ofHours(1), Duration.ofMinutes(10))
        .aggregate(Aggregates.count(), new Describe())
        .uid("views-per-hour")
        .print();
    job.execute("page-views");
  }

  /** Two hours with a view each second. Put your own source here. */
  private static KeyedStream<View, String> viewsByPage(StreamExecutionEnvironment job) {
    return job.fromSequence(0, Duration.ofHours(2).toSeconds() - 1)
        .map(PageViews::viewAt)
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<View>forBoundedOutOfOrderness(Duration.ofHours(2))
                .withTimestampAssigner((view, unused) -> view.time()))
        .keyBy(View::page);
  }

  private static View viewAt(long second) {
    String page = PAGES.get((int) (second % PAGES.size()));
    return new View(page, START.plusSeconds(second).toEpochMilli());
  }

  private static final class Describe implements WindowFunction<Long, String, String, TimeWindow> {
    @Override
    public void apply(String page, TimeWindow hour, Iterable<Long> views, Collector<String> out) {
      Instant end = Instant.ofEpochMilli(hour.getEnd());
      out.collect(page + " had " + views.iterator().next() + " views in the hour before " + end);
    }
  }
}
