package io.millrace.split;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.split.batch.Batches;
import io.millrace.split.cost.Dealer;
import io.millrace.split.shed.Shedder;
import io.millrace.window.Aggregates.ToDouble;
import io.millrace.window.pane.Grid;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;

/**
 * Spreads over many subtasks the work that Flink leaves to one. Each way is a change of one line:
 *
 * <pre>{@code
 * Splits.hotKeys(stream, Click::page).tumbling(size).aggregate(function)
 * Splits.windowAll(stream, size, slide).process(function)
 * Splits.ordered(stream).map(function)
 * Splits.byCost(stream, Image::pixels).map(function)
 * Splits.shed(stream, bound, Order::value).map(function)
 * }</pre>
 *
 * On what they return, {@code setParallelism} sets the number of workers, and {@code uid} gives one
 * to each operator behind it.
 */
public final class Splits {
  private static final Duration SHORTEST_BOUND = Duration.ofMillis(50);

  private Splits() {}

  /** As {@code stream.keyBy(key)}, for windows whose function can be computed in parts. */
  public static <T, K> HotKeys<T, K> hotKeys(DataStream<T> stream, KeySelector<T, K> key) {
    return hotKeys(stream, key, TypeExtractor.getKeySelectorTypes(key, stream.getType()));
  }

  /** As {@code stream.keyBy(key, keyType)}. */
  public static <T, K> HotKeys<T, K> hotKeys(
      DataStream<T> stream, KeySelector<T, K> key, TypeInformation<K> keyType) {
    return new HotKeys<>(stream, Functions.clean(stream, key), keyType);
  }

  /** As {@code stream.windowAll(TumblingEventTimeWindows.of(size))}. */
  public static <T> AllWindows<T> windowAll(DataStream<T> stream, Duration size) {
    return windowAll(stream, size, size);
  }

  /** As {@code stream.windowAll(SlidingEventTimeWindows.of(size, slide))}. */
  public static <T> AllWindows<T> windowAll(DataStream<T> stream, Duration size, Duration slide) {
    return windowAll(stream, size, slide, Duration.ZERO);
  }

  /** As {@code stream.windowAll(SlidingEventTimeWindows.of(size, slide, offset))}. */
  public static <T> AllWindows<T> windowAll(
      DataStream<T> stream, Duration size, Duration slide, Duration offset) {
    Grid grid = new Grid(size.toMillis(), slide.toMillis(), offset.toMillis());
    return new AllWindows<>(stream, Batches.of(grid));
  }

  /**
   * Windows that open at the timestamp of each record that passes a test. Their functions see
   * records in order of time.
   */
  public static <T> AllWindows<T> windowAll(
      DataStream<T> stream, FilterFunction<T> opens, Duration size) {
    return new AllWindows<>(
        stream, Batches.openedBy(Functions.plain(stream, opens), size.toMillis()));
  }

  /** For a parallel map or flatMap whose results keep the order of each input subtask. */
  public static <T> Ordered<T> ordered(DataStream<T> stream) {
    return new Ordered<>(stream);
  }

  /**
   * As {@code stream.rebalance()}, but evens out the cost of records rather than their number.
   *
   * @param cost an estimate of the next operator's work on a record, in any unit
   */
  public static <T> SingleOutputStreamOperator<T> byCost(DataStream<T> stream, ToDouble<T> cost) {
    TypeInformation<Tuple2<Integer, T>> dealt = Types.TUPLE(Types.INT, stream.getType());
    // Several dealers would each put short records behind the long ones of the others.
    SingleOutputStreamOperator<Tuple2<Integer, T>> dealer =
        stream
            .transform("Deal by cost", dealt, new Dealer<>(Functions.clean(stream, cost)))
            .setParallelism(1);
    // The key is only an address, so the receiver gets no keyed state.
    Transformation<Tuple2<Integer, T>> shuffle =
        dealer.keyBy(it -> it.f0, Types.INT).getTransformation();
    SingleOutputStreamOperator<T> receiver =
        new DataStream<>(stream.getExecutionEnvironment(), shuffle)
            .map(it -> it.f1, stream.getType())
            .name("Receive");
    return new Prelude<>(receiver, Map.of("split", dealer));
  }

  /**
   * Drops records, the least important first, when the next operator is so overloaded that they
   * would reach it more than the bound after their timestamps.
   *
   * @param priority higher for the records that matter more
   */
  public static <T> Shed<T> shed(DataStream<T> stream, Duration bound, ToDouble<T> priority) {
    checkArgument(
        bound.compareTo(SHORTEST_BOUND) >= 0,
        "The bound on delay must be at least %s ms, not %s.",
        SHORTEST_BOUND.toMillis(),
        bound.toMillis());
    OutputTag<T> dropped = new OutputTag<>("millrace-shed", stream.getType());
    Shedder<T> shedder =
        new Shedder<>(bound.toMillis(), Functions.clean(stream, priority), dropped);
    return new Shed<>(stream.transform("Shed", stream.getType(), shedder), dropped);
  }
}
