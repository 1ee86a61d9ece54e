package io.millrace.window.fold;

import io.millrace.pack.Serializers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * A ready-made aggregate, from {@code Aggregates}. Windows run it on primitive arrays, and always
 * on panes.
 *
 * @param lanes the longs that make up the accumulator
 */
public record Aggregate<T, V>(List<Lane<T>> lanes, Result<V> result, TypeInformation<V> resultType)
    implements AggregateFunction<T, long[], V>, Fold.Factory<T, long[], V> {
  /** Makes the result from lanes that begin at an offset. */
  public interface Result<V> extends Serializable {
    V of(long[] lanes, int offset);
  }

  @Override
  public long[] createAccumulator() {
    return lanes.stream().mapToLong(lane -> lane.operation().identity).toArray();
  }

  @Override
  public long[] add(T record, long[] accumulator) {
    return merge(accumulator, lanes.stream().mapToLong(lane -> lane.value().of(record)).toArray());
  }

  @Override
  public V getResult(long[] accumulator) {
    return result.of(accumulator, 0);
  }

  @Override
  public long[] merge(long[] into, long[] other) {
    Arrays.setAll(into, lane -> lanes.get(lane).operation().apply(into[lane], other[lane]));
    return into;
  }

  @Override
  public Fold<T, long[], V, long[]> create(Serializers serializers) {
    return new PrimitiveFold<>(this);
  }

  @Override
  public TypeInformation<long[]> accumulatorType() {
    return PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO;
  }

  @Override
  public Function function() {
    return this;
  }
}
