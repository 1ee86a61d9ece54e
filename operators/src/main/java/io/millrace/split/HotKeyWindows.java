package io.millrace.split;

import io.millrace.split.merge.SameWindow;
import io.millrace.window.pane.Grid;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/**
 * Windows over split keys, waiting for their function. The methods mirror those of Flink's {@link
 * WindowedStream}. The result must depend neither on the order of records nor on how they are
 * grouped and merged.
 */
public final class HotKeyWindows<T, K> {
  private final HotKeys<T, K> keys;
  private final Grid grid;

  HotKeyWindows(HotKeys<T, K> keys, Grid grid) {
    this.keys = keys;
    this.grid = grid;
  }

  public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
    return bare(Aggregation.reducing(keys.stream, function));
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, WindowFunction<T, R, K, TimeWindow> then) {
    return finish(Aggregation.reducing(keys.stream, function), then);
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, ProcessWindowFunction<T, R, K, TimeWindow> then) {
    return finish(Aggregation.reducing(keys.stream, function), then);
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, A, R> function) {
    return bare(Aggregation.of(keys.stream, function));
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, R> function,
      TypeInformation<A> accumulator,
      TypeInformation<R> type) {
    return bare(new Aggregation<>(Functions.plain(keys.stream, function), accumulator, type));
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, WindowFunction<V, R, K, TimeWindow> then) {
    return finish(Aggregation.of(keys.stream, function), then);
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, ProcessWindowFunction<V, R, K, TimeWindow> then) {
    return finish(Aggregation.of(keys.stream, function), then);
  }

  private <A, V> SingleOutputStreamOperator<V> bare(Aggregation<T, A, V> fold) {
    return merged(fold, parts -> parts.aggregate(fold.merging(), fold.accumulator(), fold.value()));
  }

  private <A, V, R> SingleOutputStreamOperator<R> finish(
      Aggregation<T, A, V> fold, WindowFunction<V, R, K, TimeWindow> then) {
    TypeInformation<R> type = Functions.resultOf(then, fold.value());
    return merged(fold, parts -> parts.aggregate(fold.merging(), then, fold.accumulator(), type));
  }

  private <A, V, R> SingleOutputStreamOperator<R> finish(
      Aggregation<T, A, V> fold, ProcessWindowFunction<V, R, K, TimeWindow> then) {
    TypeInformation<R> type = Functions.resultOf(then, fold.value());
    return merged(
        fold,
        parts -> parts.aggregate(fold.merging(), then, fold.accumulator(), fold.value(), type));
  }

  private <A, R> SingleOutputStreamOperator<R> merged(
      Aggregation<T, A, ?> fold,
      Function<WindowedStream<Tuple2<K, A>, K, TimeWindow>, SingleOutputStreamOperator<R>> merger) {
    HotKeys.Partials<K, A> partials = keys.partials(grid, fold);
    KeyedStream<Tuple2<K, A>, K> parts = partials.send().keyBy(part -> part.f0, keys.keyType);
    SingleOutputStreamOperator<R> merge =
        merger.apply(parts.window(new SameWindow(grid.size()))).name("Merge parts");
    return new Stages<>(
        Stages.aligned(merge), partials.byRole(), List.of(partials.work(), partials.send(), merge));
  }
}
