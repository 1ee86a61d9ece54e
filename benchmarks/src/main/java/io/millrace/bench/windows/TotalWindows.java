package io.millrace.bench.windows;

import io.millrace.window.Aggregates;
import io.millrace.window.TimeWindows;
import io.millrace.window.Windows;
import io.millrace.window.fold.Aggregate;
import java.time.Duration;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Sum and maximum in the DataStream API, with Flink's windows and with ours. */
final class TotalWindows {
  private TotalWindows() {}

  static <T, K> DataStream<Result> of(Trial trial, KeyedStream<T, K> keyed, Shape<T, K> shape) {
    Duration size = trial.workload().size;
    Duration slide = trial.workload().slide;
    TimeWindows<T, K> ours = Windows.sliding(keyed, size, slide);
    Aggregate<T, Long> sum = Aggregates.sumLong(shape.value());
    SumAndMax<T> function = new SumAndMax<>(shape.value());
    return switch (trial.engine()) {
      case READY_MADE ->
          ours.aggregate(Aggregates.allOf(sum, Aggregates.maxLong(shape.value())), new Both<>());
      case READY_MADE_SUM -> ours.aggregate(sum, new SumAlone<>());
      case USER_FUNCTION -> ours.aggregate(function, new Both<>());
      case MERGEABLE -> ours.mergeable().aggregate(function, new Both<>());
      case FLINK ->
          keyed
              .window(
                  size.equals(slide)
                      ? TumblingEventTimeWindows.of(size)
                      : SlidingEventTimeWindows.of(size, slide))
              .aggregate(function, new Both<>());
      default -> keyed.flatMap((event, out) -> {}, Types.POJO(Result.class));
    };
  }

  /**
   * An ordinary function, with the accumulator that suits Flink best: primitive, changed in place.
   */
  private static final class SumAndMax<T>
      implements AggregateFunction<T, long[], Tuple2<Long, Long>> {
    private final Aggregates.ToLong<T> value;

    SumAndMax(Aggregates.ToLong<T> value) {
      this.value = value;
    }

    @Override
    public long[] createAccumulator() {
      return new long[] {0, Long.MIN_VALUE};
    }

    @Override
    public long[] add(T event, long[] totals) {
      long amount = value.of(event);
      totals[0] += amount;
      totals[1] = Math.max(totals[1], amount);
      return totals;
    }

    @Override
    public Tuple2<Long, Long> getResult(long[] totals) {
      return Tuple2.of(totals[0], totals[1]);
    }

    @Override
    public long[] merge(long[] totals, long[] other) {
      totals[0] += other[0];
      totals[1] = Math.max(totals[1], other[1]);
      return totals;
    }
  }

  private static final class Both<K>
      implements WindowFunction<Tuple2<Long, Long>, Result, K, TimeWindow> {
    @Override
    public void apply(
        K key, TimeWindow window, Iterable<Tuple2<Long, Long>> totals, Collector<Result> out) {
      Tuple2<Long, Long> both = totals.iterator().next();
      out.collect(Result.of(key, window.getEnd(), both.f0, both.f1));
    }
  }

  private static final class SumAlone<K> implements WindowFunction<Long, Result, K, TimeWindow> {
    @Override
    public void apply(K key, TimeWindow window, Iterable<Long> sum, Collector<Result> out) {
      out.collect(Result.of(key, window.getEnd(), sum.iterator().next(), 0));
    }
  }
}
