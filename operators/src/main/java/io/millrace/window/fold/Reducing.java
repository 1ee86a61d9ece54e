package io.millrace.window.fold;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * A reduce function as an aggregate function. A record belongs to many windows and a reducer may
 * change its first argument, so a record becomes an accumulator only as a copy.
 */
public record Reducing<T>(ReduceFunction<T> function, TypeSerializer<T> serializer)
    implements AggregateFunction<T, T, T> {
  @Override
  @SuppressWarnings("NullAway") // Null stands for no records.
  public T createAccumulator() {
    return null;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Asks whether the record itself would be kept.
  public T add(T record, @Nullable T accumulator) {
    T reduced = accumulator == null ? record : merge(accumulator, record);
    return reduced == record ? serializer.copy(record) : reduced;
  }

  @Override
  public T getResult(T accumulator) {
    return accumulator;
  }

  @Override
  public T merge(T first, T second) {
    try {
      return function.reduce(first, second);
    } catch (Exception e) {
      throw new FlinkRuntimeException("The window's ReduceFunction failed.", e);
    }
  }
}
