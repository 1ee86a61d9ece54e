package io.millrace.probe;

import java.io.Serializable;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * Runs a job's functions so that some records are timed from stage to stage. Each method stands for
 * {@code stream.flatMap(function, type)}: the function keeps its state and its records their
 * timestamps, and whatever it emits for a traced record is traced too.
 *
 * <pre>{@code
 * var lines = Probe.first(events, Event::dueMillis, new Parse(), Types.STRING);
 * var words = Probe.next(lines.rebalance(), new Split(), Types.STRING);
 * Probe.last(words.keyBy(Traced::value, Types.STRING), new Count(), Types.LONG).sinkTo(sink);
 * }</pre>
 *
 * Times between stages are taken from the machines' clocks, and are as exact as those agree.
 */
public final class Probe {
  private Probe() {}

  /** When a record arrived at the source. It is asked only of the records that are traced. */
  @FunctionalInterface
  public interface Arrival<T> extends Serializable {
    long epochMillis(T record);
  }

  /** The stage that picks the records to trace: about 500 a second in each subtask. */
  public static <I, O> SingleOutputStreamOperator<Traced<O>> first(
      DataStream<I> input,
      Arrival<I> arrival,
      FlatMapFunction<I, O> function,
      TypeInformation<O> type) {
    FirstStage<I, O> stage = new FirstStage<>(clean(input, arrival), clean(input, function));
    return stage.addTo(input, new TracedType<>(type));
  }

  /** A stage in the middle. */
  public static <I, O> SingleOutputStreamOperator<Traced<O>> next(
      DataStream<Traced<I>> input, FlatMapFunction<I, O> function, TypeInformation<O> type) {
    return new NextStage<>(clean(input, function)).addTo(input, new TracedType<>(type));
  }

  /**
   * The stage that ends the traces, once the sink that is chained to it has taken their records.
   */
  public static <I, O> SingleOutputStreamOperator<O> last(
      DataStream<Traced<I>> input, FlatMapFunction<I, O> function, TypeInformation<O> type) {
    return new LastStage<>(clean(input, function)).addTo(input, type);
  }

  private static <F> F clean(DataStream<?> input, F function) {
    return input.getExecutionEnvironment().clean(function);
  }
}
