package io.millrace.split;

import io.millrace.split.batch.BatchSplitter;
import io.millrace.split.batch.BatchWorker;
import io.millrace.split.batch.Batches;
import io.millrace.split.merge.SameWindow;
import io.millrace.window.fold.Aggregate;
import io.millrace.window.pane.Grid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.NullByteKeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.AllWindowedStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SideOutputDataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.AggregateApplyAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.PassThroughAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalAggregateProcessAllWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalIterableAllWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalIterableProcessAllWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.util.OutputTag;

/**
 * Unkeyed windows in event time, waiting for their function. The methods mirror those of Flink's
 * {@link AllWindowedStream}, and results come from one subtask, in the order of the windows.
 *
 * <p>By default each window is evaluated whole, on the worker that has its batch. Mergeable and
 * ready-made aggregates are computed by panes, of which each worker has a share.
 */
public final class AllWindows<T> {
  private final DataStream<T> stream;
  private Batches<T> batches;
  private boolean mergeable;

  AllWindows(DataStream<T> stream, Batches<T> batches) {
    this.stream = stream;
    this.batches = batches;
  }

  /**
   * Declares that the result depends neither on the order of records nor on how they are grouped
   * and merged. No record is then copied, unless records open the windows.
   */
  public AllWindows<T> mergeable() {
    mergeable = true;
    return this;
  }

  /**
   * Gives one worker all the windows that start within a span. A longer span copies each record to
   * fewer workers, and a shorter one keeps more of them busy at once.
   */
  public AllWindows<T> batchesOf(Duration span) {
    batches = batches.spanning(span.toMillis());
    return this;
  }

  public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
    return finish(
        Aggregation.reducing(stream, function),
        new PassThroughAllWindowFunction<>(),
        stream.getType());
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, AllWindowFunction<T, R, TimeWindow> then) {
    return finish(
        Aggregation.reducing(stream, function), then, Functions.resultOf(then, stream.getType()));
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, ProcessAllWindowFunction<T, R, TimeWindow> then) {
    return finish(Aggregation.reducing(stream, function), then);
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, A, R> function) {
    Aggregation<T, A, R> fold = Aggregation.of(stream, function);
    return finish(fold, new PassThroughAllWindowFunction<>(), fold.value());
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, R> function,
      TypeInformation<A> accumulator,
      TypeInformation<R> type) {
    Aggregation<T, A, R> fold =
        new Aggregation<>(Functions.plain(stream, function), accumulator, type);
    return finish(fold, new PassThroughAllWindowFunction<>(), type);
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, AllWindowFunction<V, R, TimeWindow> then) {
    Aggregation<T, A, V> fold = Aggregation.of(stream, function);
    return finish(fold, then, Functions.resultOf(then, fold.value()));
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function,
      AllWindowFunction<V, R, TimeWindow> then,
      TypeInformation<R> type) {
    return finish(Aggregation.of(stream, function), then, type);
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, ProcessAllWindowFunction<V, R, TimeWindow> then) {
    return finish(Aggregation.of(stream, function), then);
  }

  public <R> SingleOutputStreamOperator<R> apply(AllWindowFunction<T, R, TimeWindow> function) {
    return apply(function, Functions.resultOf(function, stream.getType()));
  }

  public <R> SingleOutputStreamOperator<R> apply(
      AllWindowFunction<T, R, TimeWindow> function, TypeInformation<R> type) {
    return inBatches(
        new InternalIterableAllWindowFunction<>(Functions.clean(stream, function)), type);
  }

  public <R> SingleOutputStreamOperator<R> process(
      ProcessAllWindowFunction<T, R, TimeWindow> function) {
    return process(function, Functions.resultOf(function, stream.getType()));
  }

  public <R> SingleOutputStreamOperator<R> process(
      ProcessAllWindowFunction<T, R, TimeWindow> function, TypeInformation<R> type) {
    return inBatches(
        new InternalIterableProcessAllWindowFunction<>(Functions.clean(stream, function)), type);
  }

  private <A, V, R> SingleOutputStreamOperator<R> finish(
      Aggregation<T, A, V> fold,
      AllWindowFunction<V, R, TimeWindow> then,
      TypeInformation<R> type) {
    return suitsPanes(fold)
        ? byPanes(fold, parts -> parts.aggregate(fold.merging(), then, fold.accumulator(), type))
        : apply(
            new AggregateApplyAllWindowFunction<>(fold.function(), Functions.clean(stream, then)),
            type);
  }

  private <A, V, R> SingleOutputStreamOperator<R> finish(
      Aggregation<T, A, V> fold, ProcessAllWindowFunction<V, R, TimeWindow> then) {
    TypeInformation<R> type = Functions.resultOf(then, fold.value());
    return suitsPanes(fold)
        ? byPanes(
            fold,
            parts -> parts.aggregate(fold.merging(), then, fold.accumulator(), fold.value(), type))
        : inBatches(
            new InternalAggregateProcessAllWindowFunction<>(
                fold.function(), Functions.clean(stream, then)),
            type);
  }

  private boolean suitsPanes(Aggregation<T, ?, ?> fold) {
    return batches.opens() == null && (mergeable || fold.function() instanceof Aggregate<?, ?>);
  }

  /** An unkeyed stream is one hot key. */
  private <A, R> SingleOutputStreamOperator<R> byPanes(
      Aggregation<T, A, ?> fold,
      Function<AllWindowedStream<Tuple2<Byte, A>, TimeWindow>, SingleOutputStreamOperator<R>>
          merger) {
    Grid grid = new Grid(batches.size(), batches.slide(), batches.offset());
    HotKeys.Partials<Byte, A> partials =
        new HotKeys<T, Byte>(stream, new NullByteKeySelector<>(), Types.BYTE).partials(grid, fold);
    SingleOutputStreamOperator<R> merge =
        merger.apply(partials.send().windowAll(new SameWindow(grid.size()))).name("Merge parts");
    return new Stages<>(
        Stages.aligned(merge), partials.byRole(), List.of(partials.work(), partials.send()));
  }

  private <R> SingleOutputStreamOperator<R> inBatches(
      InternalWindowFunction<Iterable<T>, R, Byte, TimeWindow> function, TypeInformation<R> type) {
    TypeInformation<Tuple3<Long, Integer, T>> copies =
        Types.TUPLE(Types.LONG, Types.INT, stream.getType());
    TypeInformation<Tuple2<Long, Integer>> batchKey = Types.TUPLE(Types.LONG, Types.INT);
    var split = Stages.split(stream, "Split windows", copies, new BatchSplitter<>(batches));
    SingleOutputStreamOperator<R> work =
        split
            .keyBy(copy -> Tuple2.of(copy.f0, copy.f1), batchKey)
            .transform(
                "Evaluate windows",
                Functions.known(type),
                new BatchWorker<>(batches, stream.getType(), function));
    SingleOutputStreamOperator<R> send = Stages.send(work);
    SingleOutputStreamOperator<R> merge =
        send.windowAll(new SameWindow(batches.size()))
            .apply(new PassThroughAllWindowFunction<>(), type)
            .name("Order windows");
    return new Stages<>(
        Stages.aligned(merge),
        Map.of("split", split, "work", work, "send", send),
        List.of(work, send)) {
      @Override
      public <X> SideOutputDataStream<X> getSideOutput(OutputTag<X> tag) {
        return work.getSideOutput(tag);
      }
    };
  }
}
