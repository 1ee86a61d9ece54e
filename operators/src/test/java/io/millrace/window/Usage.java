package io.millrace.window;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** A way to use windows, written once for Flink's and once for Millrace's. */
enum Usage {
  AGGREGATE,
  REDUCE,
  MERGEABLE,
  MERGEABLE_REDUCE,
  READY_MADE,
  APPLY,
  PROCESS,
  EVALUATE;

  static final OutputTag<String> ASIDE = new OutputTag<>("aside", Types.STRING);

  boolean keepsRecords() {
    return this == APPLY || this == PROCESS || this == EVALUATE;
  }

  <T, K, W extends Window> DataStream<String> on(WindowedStream<T, K, W> windows, Kind<T, K> kind) {
    return switch (this) {
      case AGGREGATE -> windows.aggregate(new InOrder<>(kind), new Stateful<Long, K, W>());
      case REDUCE -> windows.reduce(inOrder(kind), new Show<T, K, W>());
      case MERGEABLE -> windows.aggregate(new SumAndMax<>(kind), new Show<String, K, W>());
      case MERGEABLE_REDUCE -> windows.reduce(summing(kind), new Stateful<T, K, W>());
      case READY_MADE -> windows.aggregate(new SumAndMax<>(kind), new Stateful<String, K, W>());
      case APPLY, EVALUATE -> windows.apply(new Show<T, K, W>());
      case PROCESS -> windows.process(new Stateful<T, K, W>());
    };
  }

  <T, K, W extends Window> DataStream<String> on(KeyedWindows<T, K, W> windows, Kind<T, K> kind) {
    return switch (this) {
      case AGGREGATE -> windows.aggregate(new InOrder<>(kind), new Stateful<Long, K, W>());
      case REDUCE -> windows.reduce(inOrder(kind), new Show<T, K, W>());
      case MERGEABLE ->
          windows.mergeable().aggregate(new SumAndMax<>(kind), new Show<String, K, W>());
      case MERGEABLE_REDUCE -> windows.mergeable().reduce(summing(kind), new Stateful<T, K, W>());
      case READY_MADE ->
          windows.aggregate(
              Aggregates.allOf(
                  Aggregates.sumLong(kind.number()),
                  Aggregates.maxLong(kind.number()),
                  Aggregates.count()),
              new Stateful<Tuple3<Long, Long, Long>, K, W>());
      case APPLY -> windows.apply(new Show<T, K, W>());
      case PROCESS -> windows.process(new Stateful<T, K, W>());
      case EVALUATE -> windows.evaluate(Usage::list, Types.STRING, new Show<String, K, W>());
    };
  }

  private static String list(Iterable<?> values) {
    return StreamSupport.stream(values.spliterator(), false)
        .map(Kind::show)
        .collect(Collectors.joining("; "));
  }

  private static <T> ReduceFunction<T> inOrder(Kind<T, ?> kind) {
    return (a, b) -> kind.maker().make(0, 31 * kind.number().of(a) + kind.number().of(b));
  }

  private static <T> ReduceFunction<T> summing(Kind<T, ?> kind) {
    return (a, b) -> {
      long sum = kind.number().of(a) + kind.number().of(b);
      return kind.maker().make(Integer.parseInt(digits(kind, a)), sum);
    };
  }

  private static <T> String digits(Kind<T, ?> kind, T record) throws Exception {
    return kind.key().getKey(record).toString().replaceAll("\\D", "");
  }

  /** Depends on the order of records, changes its accumulator in place, and cannot merge. */
  static final class InOrder<T> implements AggregateFunction<T, long[], Long> {
    private final Kind<T, ?> kind;

    InOrder(Kind<T, ?> kind) {
      this.kind = kind;
    }

    @Override
    public long[] createAccumulator() {
      return new long[] {1};
    }

    @Override
    public long[] add(T record, long[] hash) {
      hash[0] = 31 * hash[0] + kind.number().of(record);
      return hash;
    }

    @Override
    public Long getResult(long[] hash) {
      return hash[0] % 10 == 0 ? null : hash[0];
    }

    @Override
    public long[] merge(long[] first, long[] second) {
      throw new AssertionError("merge was called");
    }
  }

  /**
   * Sum, maximum and count. Its merge spoils one argument and returns the other, as Flink allows.
   */
  static final class SumAndMax<T> implements AggregateFunction<T, long[], String> {
    private final Kind<T, ?> kind;

    SumAndMax(Kind<T, ?> kind) {
      this.kind = kind;
    }

    @Override
    public long[] createAccumulator() {
      return new long[] {0, Long.MIN_VALUE, 0};
    }

    @Override
    public long[] add(T record, long[] totals) {
      long number = kind.number().of(record);
      return merge(new long[] {number, number, 1}, totals);
    }

    @Override
    public String getResult(long[] totals) {
      return Tuple3.of(totals[0], totals[1], totals[2]).toString();
    }

    @Override
    public long[] merge(long[] spoiled, long[] totals) {
      totals[0] += spoiled[0];
      totals[1] = Math.max(totals[1], spoiled[1]);
      totals[2] += spoiled[2];
      Arrays.fill(spoiled, -1);
      return totals;
    }
  }

  /** Prints its input. */
  static final class Show<V, K, W extends Window> implements WindowFunction<V, String, K, W> {
    @Override
    public void apply(K key, W window, Iterable<V> values, Collector<String> out) {
      out.collect(key + " | " + window + " " + list(values));
    }
  }

  /** Prints its input and all that its context offers, so that the order of calls shows too. */
  static final class Stateful<V, K, W extends Window>
      extends ProcessWindowFunction<V, String, K, W> {
    private static final ValueStateDescriptor<Long> FIRINGS =
        new ValueStateDescriptor<>("firings", LongSerializer.INSTANCE);

    private transient ValueState<Long> calls;

    @Override
    public void open(OpenContext context) {
      calls = getRuntimeContext().getState(new ValueStateDescriptor<>("calls", Types.LONG));
    }

    @Override
    public void process(K key, Context context, Iterable<V> values, Collector<String> out)
        throws IOException {
      long firing = increment(context.windowState().getState(FIRINGS));
      List<Long> seen = List.of(firing, increment(calls), context.currentWatermark());
      out.collect(key + " | " + context.window() + " " + list(values) + " " + seen);
      context.output(ASIDE, key + " | fired");
    }

    @Override
    public void clear(Context context) {
      context.windowState().getState(FIRINGS).clear();
      context.output(ASIDE, context.window() + " | cleared");
    }

    private static long increment(ValueState<Long> state) throws IOException {
      state.update(state.value() == null ? 1 : state.value() + 1);
      return state.value();
    }
  }
}
