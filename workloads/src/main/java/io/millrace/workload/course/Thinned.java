package io.millrace.workload.course;

import io.millrace.agent.train.Sample;
import io.millrace.workload.linearroad.Traffic;
import io.millrace.workload.load.Rate;
import java.time.Duration;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The records of a rate that has been divided by a scale, second by second. */
public final class Thinned {
  private Thinned() {}

  /**
   * As {@link Sample#draw}, from a given rate.
   *
   * @param start the second of the rate at which the windows are full
   */
  public static <T> Sample.Stretch<T> stretch(
      Course.Maker<T> maker,
      long seed,
      Rate rate,
      long start,
      Duration window,
      Duration length,
      int records) {
    long size = window.toSeconds();
    long end = start + length.toSeconds();
    double fullest =
        LongStream.rangeClosed(start, end)
            .mapToDouble(
                second ->
                    rate.recordsBy((double) second) - rate.recordsBy((double) (second - size)))
            .max()
            .orElseThrow();
    double scale = Math.max(1, fullest / records);
    Iterator<StreamRecord<T>> all =
        LongStream.rangeClosed(start - size, end)
            .boxed()
            .flatMap(second -> second(maker, seed, rate, scale, second))
            .iterator();
    return new Sample.Stretch<>(all, 1000 * start, scale);
  }

  private static <T> Stream<StreamRecord<T>> second(
      Course.Maker<T> maker, long seed, Rate rate, double scale, long second) {
    // Each second of a vehicle's 30 rounds in its own way, and always so, or it would skip reports.
    double rounding = (second % Traffic.REPORT_SECONDS * 0.618) % 1;
    double before = rate.recordsBy((double) second);
    int count = (int) ((rate.recordsBy(second + 1.0) - before) / scale + rounding);
    return IntStream.range(0, count)
        .mapToObj(
            rank -> {
              long time = 1000 * second + 1000L * rank / count;
              return new StreamRecord<>(
                  maker.make(seed, scale, time, (long) before + rank, rank), time);
            });
  }
}
