package io.millrace.window;

import io.millrace.window.fold.Aggregate;
import io.millrace.window.fold.Lane;
import io.millrace.window.fold.Lane.Operation;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;

/**
 * Ready-made aggregates, which windows keep in primitive arrays.
 *
 * <p>Sums of longs wrap as Java's do. Doubles are only ever added, never subtracted, so a result
 * depends on its own window's records alone; the order of addition is not that of arrival.
 */
public final class Aggregates {
  private Aggregates() {}

  /** Takes a long from a record. */
  @FunctionalInterface
  public interface ToLong<T> extends Serializable {
    long of(T record);
  }

  /** Takes a double from a record. */
  @FunctionalInterface
  public interface ToDouble<T> extends Serializable {
    double of(T record);
  }

  public static <T> Aggregate<T, Long> count() {
    return ofLongs(Operation.COUNT, record -> 1);
  }

  public static <T> Aggregate<T, Long> sumLong(ToLong<T> value) {
    return ofLongs(Operation.LONG_SUM, value);
  }

  public static <T> Aggregate<T, Long> minLong(ToLong<T> value) {
    return ofLongs(Operation.LONG_MIN, value);
  }

  public static <T> Aggregate<T, Long> maxLong(ToLong<T> value) {
    return ofLongs(Operation.LONG_MAX, value);
  }

  public static <T> Aggregate<T, Double> sumDouble(ToDouble<T> value) {
    return ofDoubles(Operation.DOUBLE_SUM, value);
  }

  public static <T> Aggregate<T, Double> minDouble(ToDouble<T> value) {
    return ofDoubles(Operation.DOUBLE_MIN, value);
  }

  public static <T> Aggregate<T, Double> maxDouble(ToDouble<T> value) {
    return ofDoubles(Operation.DOUBLE_MAX, value);
  }

  public static <T> Aggregate<T, Double> mean(ToDouble<T> value) {
    return new Aggregate<>(
        allOf(sumDouble(value), count()).lanes(),
        (lanes, at) -> Double.longBitsToDouble(lanes[at]) / lanes[at + 1],
        Types.DOUBLE);
  }

  /** Two aggregates in one pass. Calls may be nested. */
  public static <T, A, B> Aggregate<T, Tuple2<A, B>> allOf(
      Aggregate<T, A> first, Aggregate<T, B> second) {
    int offset = first.lanes().size();
    return new Aggregate<>(
        Stream.concat(first.lanes().stream(), second.lanes().stream()).toList(),
        (lanes, at) ->
            Tuple2.of(first.result().of(lanes, at), second.result().of(lanes, at + offset)),
        Types.TUPLE(first.resultType(), second.resultType()));
  }

  /** Three aggregates in one pass. Calls may be nested. */
  public static <T, A, B, C> Aggregate<T, Tuple3<A, B, C>> allOf(
      Aggregate<T, A> first, Aggregate<T, B> second, Aggregate<T, C> third) {
    Aggregate<T, Tuple2<Tuple2<A, B>, C>> nested = allOf(allOf(first, second), third);
    return new Aggregate<>(
        nested.lanes(),
        (lanes, at) -> {
          Tuple2<Tuple2<A, B>, C> all = nested.result().of(lanes, at);
          return Tuple3.of(all.f0.f0, all.f0.f1, all.f1);
        },
        Types.TUPLE(first.resultType(), second.resultType(), third.resultType()));
  }

  private static <T> Aggregate<T, Long> ofLongs(Operation operation, ToLong<T> value) {
    return new Aggregate<>(
        List.of(new Lane<T>(operation, value::of)), (lanes, at) -> lanes[at], Types.LONG);
  }

  private static <T> Aggregate<T, Double> ofDoubles(Operation operation, ToDouble<T> value) {
    return new Aggregate<>(
        List.of(new Lane<T>(operation, record -> Double.doubleToRawLongBits(value.of(record)))),
        (lanes, at) -> Double.longBitsToDouble(lanes[at]),
        Types.DOUBLE);
  }
}
