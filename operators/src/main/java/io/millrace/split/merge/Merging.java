package io.millrace.split.merge;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.java.tuple.Tuple2;
import org.jspecify.annotations.Nullable;

/** Merges the accumulators of a window's parts, each with its key, and takes their result. */
public record Merging<K, A, V>(AggregateFunction<?, A, V> function)
    implements AggregateFunction<Tuple2<K, A>, A, V> {
  /** Null stands for no parts, so that a key which was left whole is never merged. */
  @Override
  @SuppressWarnings("NullAway")
  public A createAccumulator() {
    return null;
  }

  @Override
  public A add(Tuple2<K, A> part, @Nullable A others) {
    return others == null ? part.f1 : merge(others, part.f1);
  }

  @Override
  public V getResult(A whole) {
    return function.getResult(whole);
  }

  @Override
  public A merge(A first, A second) {
    return function.merge(first, second);
  }
}
