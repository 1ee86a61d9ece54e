package io.millrace.window.fold;

import io.millrace.pack.Serializers;
import java.io.Serializable;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function that works on slots, on one thread.
 *
 * @param <T> the records
 * @param <A> an accumulator outside a slot, as it travels between tasks
 * @param <V> the result
 * @param <S> the array of slots
 */
public interface Fold<T, A, V, S> extends Slots<S> {
  /** Describes the accumulators. Stored slots can be read only by a fold with the same one. */
  String signature();

  void add(S slots, int index, T record);

  /** Merges a loose accumulator, which the caller gives up, into a slot. */
  void absorb(S slots, int index, A accumulator);

  /** Takes the accumulator out of a slot, which then has to be cleared. */
  @Nullable A take(S slots, int index);

  /** The result of a slot, which is left as it was. Null stands for no result. */
  @Nullable V result(S slots, int index);

  /** Makes folds on the task that runs them. */
  interface Factory<T, A, V> extends Serializable {
    Fold<T, A, V, ?> create(Serializers serializers);

    TypeInformation<A> accumulatorType();

    /** The user's function, which the operator opens and closes if it is a rich one. */
    Function function();
  }
}
