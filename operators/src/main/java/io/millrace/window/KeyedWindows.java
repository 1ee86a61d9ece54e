package io.millrace.window;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.window.contents.Contents;
import io.millrace.window.contents.ContentsFunction;
import io.millrace.window.contents.OrderedContents;
import io.millrace.window.contents.PaneContents;
import io.millrace.window.contents.RecordContents;
import io.millrace.window.contents.ReusedContents;
import io.millrace.window.fold.Aggregate;
import io.millrace.window.fold.Fold;
import io.millrace.window.fold.UserFold;
import io.millrace.window.pane.Grid;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.PassThroughWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.jspecify.annotations.Nullable;

/**
 * Windows that wait for their function. The methods mirror those of Flink's {@link WindowedStream}.
 *
 * <p>By default a function sees each window's records in arrival order, and its {@code merge} is
 * never called.
 */
public abstract sealed class KeyedWindows<T, K, W extends Window>
    permits TimeWindows, CountWindows {
  final KeyedStream<T, K> keyed;
  final Grid grid;
  boolean mergeable;
  long cacheBytes = 16 << 20;

  KeyedWindows(KeyedStream<T, K> keyed, Grid grid) {
    this.keyed = keyed;
    this.grid = grid;
  }

  /**
   * Declares that the result depends neither on the order of records nor on how they are grouped
   * and merged. The work per record and per result is then constant.
   */
  public KeyedWindows<T, K, W> mergeable() {
    mergeable = true;
    return this;
  }

  /**
   * How much heap each subtask keeps windows in when the backend is RocksDB. The default is 16 MB.
   */
  public KeyedWindows<T, K, W> cacheBytes(long bytes) {
    checkArgument(bytes >= 0, "The size of the cache is negative: %s.", bytes);
    cacheBytes = bytes;
    return this;
  }

  public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
    return reduce(function, new PassThroughWindowFunction<>(), keyed.getType());
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, WindowFunction<T, R, K, W> then) {
    return reduce(function, then, Finish.typeOf(then, keyed.getType()));
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, WindowFunction<T, R, K, W> then, TypeInformation<R> type) {
    return fold(reduction(function), Finish.ofValue(clean(then), type));
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, ProcessWindowFunction<T, R, K, W> then) {
    return reduce(function, then, Finish.typeOf(then, keyed.getType()));
  }

  public <R> SingleOutputStreamOperator<R> reduce(
      ReduceFunction<T> function, ProcessWindowFunction<T, R, K, W> then, TypeInformation<R> type) {
    return fold(reduction(function), Finish.ofValue(clean(then), type));
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, A, R> function) {
    return aggregate(function, accumulatorType(function), valueType(function));
  }

  public <A, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, R> function,
      TypeInformation<A> accumulator,
      TypeInformation<R> type) {
    return aggregate(function, new PassThroughWindowFunction<>(), accumulator, type);
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, WindowFunction<V, R, K, W> then) {
    return aggregate(
        function, then, accumulatorType(function), Finish.typeOf(then, valueType(function)));
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function,
      WindowFunction<V, R, K, W> then,
      TypeInformation<A> accumulator,
      TypeInformation<R> type) {
    return fold(aggregation(function, accumulator), Finish.ofValue(clean(then), type));
  }

  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function, ProcessWindowFunction<V, R, K, W> then) {
    TypeInformation<V> value = valueType(function);
    return aggregate(function, then, accumulatorType(function), value, Finish.typeOf(then, value));
  }

  /** The type of the value is not needed, and is taken only to mirror Flink's signature. */
  public <A, V, R> SingleOutputStreamOperator<R> aggregate(
      AggregateFunction<T, A, V> function,
      ProcessWindowFunction<V, R, K, W> then,
      TypeInformation<A> accumulator,
      TypeInformation<V> value,
      TypeInformation<R> type) {
    return fold(aggregation(function, accumulator), Finish.ofValue(clean(then), type));
  }

  public <R> SingleOutputStreamOperator<R> apply(WindowFunction<T, R, K, W> function) {
    return apply(function, Finish.typeOf(function, keyed.getType()));
  }

  public <R> SingleOutputStreamOperator<R> apply(
      WindowFunction<T, R, K, W> function, TypeInformation<R> type) {
    return keep(Finish.ofRecords(clean(function), type));
  }

  public <R> SingleOutputStreamOperator<R> process(ProcessWindowFunction<T, R, K, W> function) {
    return process(function, Finish.typeOf(function, keyed.getType()));
  }

  public <R> SingleOutputStreamOperator<R> process(
      ProcessWindowFunction<T, R, K, W> function, TypeInformation<R> type) {
    return keep(Finish.ofRecords(clean(function), type));
  }

  /**
   * Evaluates a function of the records alone, and reuses its value until a record enters or leaves
   * the window.
   *
   * @param then receives the value with the key and the window, for every window
   */
  public <V, R> SingleOutputStreamOperator<R> evaluate(
      ContentsFunction<T, V> function, TypeInformation<V> value, WindowFunction<V, R, K, W> then) {
    ContentsFunction<T, V> cleaned = clean(function);
    TypeInformation<T> input = keyed.getType();
    ExecutionConfig config = keyed.getExecutionConfig();
    TypeSerializer<V> values = value.createSerializer(config.getSerializerConfig());
    Contents.Factory<T, V> contents =
        setting ->
            new ReusedContents<>(new RecordContents<>(input, setting), cleaned, values.duplicate());
    return attach(contents, cleaned, Finish.ofValue(clean(then), Finish.typeOf(then, value)));
  }

  /** Adds the operator to the job. */
  abstract <V, R> SingleOutputStreamOperator<R> attach(
      Contents.Factory<T, V> contents, @Nullable Function inner, Finish<V, R, K, W> finish);

  /** Adds the operator for an incremental function. */
  <A, V, R> SingleOutputStreamOperator<R> fold(
      Fold.Factory<T, A, V> folds, Finish<V, R, K, W> finish) {
    TypeInformation<T> input = keyed.getType();
    Contents.Factory<T, V> contents =
        folds instanceof UserFold<T, A, V> user && !mergeable
            ? setting -> new OrderedContents<>(user, input, setting)
            : setting -> PaneContents.ofRecords(folds.create(setting.serializers()), setting);
    return attach(contents, folds.function(), finish);
  }

  private <R> SingleOutputStreamOperator<R> keep(Finish<Iterable<T>, R, K, W> finish) {
    TypeInformation<T> input = keyed.getType();
    return attach(setting -> new RecordContents<>(input, setting), null, finish);
  }

  private Fold.Factory<T, T, T> reduction(ReduceFunction<T> function) {
    return new UserFold.Reduction<>(clean(function), keyed.getType());
  }

  @SuppressWarnings("unchecked") // An Aggregate is a factory with its own type arguments.
  private <A, V> Fold.Factory<T, A, V> aggregation(
      AggregateFunction<T, A, V> function, TypeInformation<A> accumulator) {
    return function instanceof Aggregate<?, ?>
        ? (Fold.Factory<T, A, V>) function
        : new UserFold.Aggregating<>(clean(function), accumulator);
  }

  @SuppressWarnings("unchecked") // As above.
  private <A> TypeInformation<A> accumulatorType(AggregateFunction<T, A, ?> function) {
    return function instanceof Aggregate<?, ?> ready
        ? (TypeInformation<A>) ready.accumulatorType()
        : TypeExtractor.getAggregateFunctionAccumulatorType(function, keyed.getType(), null, false);
  }

  @SuppressWarnings("unchecked") // As above.
  private <V> TypeInformation<V> valueType(AggregateFunction<T, ?, V> function) {
    return function instanceof Aggregate<?, ?> ready
        ? (TypeInformation<V>) ready.resultType()
        : TypeExtractor.getAggregateFunctionReturnType(function, keyed.getType(), null, false);
  }

  final <F> F clean(F function) {
    return keyed.getExecutionEnvironment().clean(requireNonNull(function, "A function is null."));
  }
}
