package io.millrace.workload.sawtooth;

import io.millrace.pack.Threshold;
import io.millrace.window.Windows;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/**
 * The sum of the squares of one key's values in one window.
 *
 * @param end the end of the window, in epoch milliseconds
 */
public record Squares(int key, long end, long sum) {
  public static final Duration SIZE = Duration.ofMinutes(15);
  public static final Duration SLIDE = Duration.ofSeconds(1);

  /** As in the poster, every window is computed from its records. */
  public static SingleOutputStreamOperator<Squares> of(
      DataStream<Reading> readings, Threshold idle) {
    return Windows.sliding(readings.keyBy(reading -> reading.key, Types.INT), SIZE, SLIDE)
        .packAfter(idle)
        .apply(new Sum());
  }

  public static long sumOf(Iterable<Reading> readings) {
    long sum = 0;
    for (Reading reading : readings) {
      sum += (long) reading.value * reading.value;
    }
    return sum;
  }

  private static final class Sum implements WindowFunction<Reading, Squares, Integer, TimeWindow> {
    @Override
    public void apply(
        Integer key, TimeWindow window, Iterable<Reading> readings, Collector<Squares> out) {
      out.collect(new Squares(key, window.getEnd(), sumOf(readings)));
    }
  }
}
