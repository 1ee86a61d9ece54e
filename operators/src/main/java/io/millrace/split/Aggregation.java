package io.millrace.split;

import io.millrace.split.merge.Merging;
import io.millrace.window.fold.Aggregate;
import io.millrace.window.fold.Reducing;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.DataStream;

/** An incremental function with its types. */
record Aggregation<T, A, V>(
    AggregateFunction<T, A, V> function, TypeInformation<A> accumulator, TypeInformation<V> value) {

  @SuppressWarnings("unchecked") // A ready-made aggregate knows its own type arguments.
  static <T, A, V> Aggregation<T, A, V> of(
      DataStream<T> stream, AggregateFunction<T, A, V> function) {
    if (function instanceof Aggregate<?, ?> ready) {
      return new Aggregation<>(
          function,
          (TypeInformation<A>) ready.accumulatorType(),
          (TypeInformation<V>) ready.resultType());
    }
    return new Aggregation<>(
        Functions.plain(stream, function),
        TypeExtractor.getAggregateFunctionAccumulatorType(function, stream.getType(), null, false),
        TypeExtractor.getAggregateFunctionReturnType(function, stream.getType(), null, false));
  }

  static <T> Aggregation<T, T, T> reducing(DataStream<T> stream, ReduceFunction<T> function) {
    TypeInformation<T> type = stream.getType();
    TypeSerializer<T> serializer =
        type.createSerializer(stream.getExecutionConfig().getSerializerConfig());
    return new Aggregation<>(
        new Reducing<>(Functions.plain(stream, function), serializer), type, type);
  }

  <K> AggregateFunction<Tuple2<K, A>, A, V> merging() {
    return new Merging<>(function);
  }
}
