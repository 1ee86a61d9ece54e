package io.millrace.window.combine;

import io.millrace.window.fold.Fold;
import io.millrace.window.pane.Grid;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.types.Either;

/** Puts a {@link Combiner} in front of a {@code keyBy}. */
public final class Combining {
  private Combining() {}

  /** Whether the stream is shuffled straight from one operator, to which a combiner can chain. */
  public static boolean isPossible(KeyedStream<?, ?> keyed) {
    return keyed.getTransformation() instanceof PartitionTransformation<?> shuffle
        && shuffle.getPartitioner() instanceof KeyGroupStreamPartitioner<?, ?>
        && shuffle.getInputs().get(0) instanceof PhysicalTransformation<?>;
  }

  /** The records before the shuffle of a stream for which it {@link #isPossible}, combined. */
  public static <K, T, A> SingleOutputStreamOperator<Either<T, Tuple3<K, Long, A>>> before(
      KeyedStream<T, K> keyed, Grid grid, Fold.Factory<T, A, ?> folds) {
    @SuppressWarnings("unchecked") // A shuffle does not change the type.
    Transformation<T> input = (Transformation<T>) keyed.getTransformation().getInputs().get(0);
    TypeInformation<Tuple3<K, Long, A>> partials =
        Types.TUPLE(keyed.getKeyType(), Types.LONG, folds.accumulatorType());
    SingleOutputStreamOperator<Either<T, Tuple3<K, Long, A>>> combined =
        new DataStream<>(keyed.getExecutionEnvironment(), input)
            .transform(
                "Combine",
                Types.EITHER(keyed.getType(), partials),
                new Combiner<>(
                    grid, folds, keyed.getKeySelector(), keyed.getKeyType(), keyed.getType()));
    combined
        .getTransformation()
        .setParallelism(input.getParallelism(), input.isParallelismConfigured());
    if (input.getMaxParallelism() > 0) {
      combined.getTransformation().setMaxParallelism(input.getMaxParallelism());
    }
    return combined;
  }

  /** The key of a record or of a partial result. */
  public static <K, T, A> KeySelector<Either<T, Tuple3<K, Long, A>>, K> keyOf(
      KeySelector<T, K> selector) {
    return item -> item.isLeft() ? selector.getKey(item.left()) : item.right().f0;
  }
}
