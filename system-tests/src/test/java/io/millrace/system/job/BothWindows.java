package io.millrace.system.job;

import io.millrace.window.Windows;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** A user's job that writes Flink's windows to one folder, and Millrace's, packed, to another. */
public final class BothWindows {
  private static final Duration SIZE = Duration.ofSeconds(5);
  private static final Duration SLIDE = Duration.ofSeconds(1);

  private BothWindows() {}

  public static void main(String[] folders) throws Exception {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
    KeyedStream<Long, Long> keyed =
        job.fromSequence(0, 20_000)
            .setParallelism(1)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Long>forMonotonousTimestamps()
                    .withTimestampAssigner((millis, unused) -> millis))
            .keyBy(millis -> millis / 100 % 7, Types.LONG);
    write(keyed.window(SlidingEventTimeWindows.of(SIZE, SLIDE)).apply(new Sum()), folders[0]);
    write(
        Windows.sliding(keyed, SIZE, SLIDE).packAfter(Duration.ZERO).apply(new Sum()), folders[1]);
    job.execute("windows");
  }

  private static void write(DataStream<String> lines, String folder) {
    lines.sinkTo(
        FileSink.forRowFormat(new Path(folder), new SimpleStringEncoder<String>())
            .withBucketAssigner(new BasePathBucketAssigner<>())
            .build());
  }

  private static final class Sum implements WindowFunction<Long, String, Long, TimeWindow> {
    @Override
    public void apply(Long key, TimeWindow window, Iterable<Long> values, Collector<String> out) {
      long sum = 0;
      for (long value : values) {
        sum += value;
      }
      out.collect(key + "," + window.getEnd() + "," + sum);
    }
  }
}
