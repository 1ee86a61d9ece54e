package io.millrace.window.fold;

import io.millrace.pack.Serializers;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** A user's function, ready to be shipped to the tasks that fold with it. */
public sealed interface UserFold<T, A, V> extends Fold.Factory<T, A, V> {
  @Override
  ObjectFold<T, A, V> create(Serializers serializers);

  /** An {@link AggregateFunction}. */
  record Aggregating<T, A, V>(
      AggregateFunction<T, A, V> function, TypeInformation<A> accumulatorType)
      implements UserFold<T, A, V> {
    @Override
    public ObjectFold<T, A, V> create(Serializers serializers) {
      return new ObjectFold<>(function, serializers.of(accumulatorType));
    }
  }

  /** A {@link ReduceFunction}, whose accumulator is a record. */
  record Reduction<T>(ReduceFunction<T> function, TypeInformation<T> accumulatorType)
      implements UserFold<T, T, T> {
    @Override
    public ObjectFold<T, T, T> create(Serializers serializers) {
      TypeSerializer<T> serializer = serializers.of(accumulatorType);
      return new ObjectFold<>(new Reducing<>(function, serializer), serializer);
    }
  }
}
