package io.millrace.split.hot;

import io.millrace.window.contents.PaneContents;
import io.millrace.window.fold.Aggregate;
import io.millrace.window.fold.Fold;
import io.millrace.window.fold.Lane;
import io.millrace.window.fold.UserFold;
import io.millrace.window.operator.Definition;
import io.millrace.window.operator.Evaluation;
import io.millrace.window.operator.TimeWindowOperator;
import io.millrace.window.pane.Grid;
import java.util.Arrays;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalSingleValueWindowFunction;

/**
 * Millrace's windows over salted records, with a key and an accumulator for a result. They see the
 * watermarks that unsplit windows would see, so the same records are late.
 */
public final class Parts {
  private static final long CACHE_BYTES = 16 << 20;

  private Parts() {}

  /** Adds the shuffle and the windows to the output of a {@link KeySplitter}. */
  public static <T, K, A> SingleOutputStreamOperator<Tuple2<K, A>> of(
      DataStream<Tuple2<Integer, T>> salted,
      KeySelector<T, K> selector,
      TypeInformation<K> keyType,
      Grid grid,
      AggregateFunction<T, A, ?> function,
      TypeInformation<A> accumulator) {
    Fold.Factory<Tuple2<Integer, T>, A, A> folds = unfinished(function, accumulator);
    WindowFunction<A, Tuple2<K, A>, Tuple2<K, Integer>, TimeWindow> label =
        (part, window, only, out) -> out.collect(Tuple2.of(part.f0, only.iterator().next()));
    Evaluation<Tuple2<Integer, T>, A, Tuple2<K, A>, Tuple2<K, Integer>, TimeWindow> evaluation =
        new Evaluation<>(
            setting -> PaneContents.ofRecords(folds.create(setting.serializers()), setting),
            null,
            new InternalSingleValueWindowFunction<>(label),
            false);
    Definition definition =
        new Definition(Definition.Measure.EVENT_TIME, grid, 0, null, CACHE_BYTES);
    TypeInformation<Tuple2<K, Integer>> partType = Types.TUPLE(keyType, Types.INT);
    return salted
        .keyBy(record -> Tuple2.of(selector.getKey(record.f1), record.f0), partType)
        .transform(
            "Aggregate parts",
            Types.TUPLE(keyType, accumulator),
            new TimeWindowOperator<>(definition, evaluation, null));
  }

  @SuppressWarnings("unchecked") // A ready-made aggregate's accumulator is its lanes.
  private static <T, A> Fold.Factory<Tuple2<Integer, T>, A, A> unfinished(
      AggregateFunction<T, A, ?> function, TypeInformation<A> accumulator) {
    return function instanceof Aggregate<?, ?> ready
        ? (Fold.Factory<Tuple2<Integer, T>, A, A>) unfinished((Aggregate<T, ?>) ready)
        : new UserFold.Aggregating<>(new Unfinished<>(function), accumulator);
  }

  private static <T> Aggregate<Tuple2<Integer, T>, long[]> unfinished(Aggregate<T, ?> ready) {
    int width = ready.lanes().size();
    return new Aggregate<>(
        ready.lanes().stream()
            .map(
                lane ->
                    new Lane<Tuple2<Integer, T>>(lane.operation(), it -> lane.value().of(it.f1)))
            .toList(),
        (lanes, at) -> Arrays.copyOfRange(lanes, at, at + width),
        ready.accumulatorType());
  }

  /** A function that looks past the salt, and stops short of its result. */
  private record Unfinished<T, A>(AggregateFunction<T, A, ?> function)
      implements AggregateFunction<Tuple2<Integer, T>, A, A> {
    @Override
    public A createAccumulator() {
      return function.createAccumulator();
    }

    @Override
    public A add(Tuple2<Integer, T> salted, A accumulator) {
      return function.add(salted.f1, accumulator);
    }

    @Override
    public A merge(A first, A second) {
      return function.merge(first, second);
    }

    @Override
    public A getResult(A accumulator) {
      return accumulator;
    }
  }
}
