package io.millrace.window;

import io.millrace.window.contents.Contents;
import io.millrace.window.operator.Evaluation;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalIterableProcessWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalIterableWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalSingleValueProcessWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalSingleValueWindowFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.jspecify.annotations.Nullable;

/**
 * The last step of a window: the user's window function in the form that the operators call.
 *
 * @param keyed whether the function can reach keyed state
 */
record Finish<V, R, K, W extends Window>(
    InternalWindowFunction<V, R, K, W> function, TypeInformation<R> type, boolean keyed) {

  static <V, R, K, W extends Window> Finish<V, R, K, W> ofValue(
      WindowFunction<V, R, K, W> function, TypeInformation<R> type) {
    return new Finish<>(
        new InternalSingleValueWindowFunction<>(function), type, function instanceof RichFunction);
  }

  static <V, R, K, W extends Window> Finish<V, R, K, W> ofValue(
      ProcessWindowFunction<V, R, K, W> function, TypeInformation<R> type) {
    return new Finish<>(new InternalSingleValueProcessWindowFunction<>(function), type, true);
  }

  static <T, R, K, W extends Window> Finish<Iterable<T>, R, K, W> ofRecords(
      WindowFunction<T, R, K, W> function, TypeInformation<R> type) {
    return new Finish<>(
        new InternalIterableWindowFunction<>(function), type, function instanceof RichFunction);
  }

  static <T, R, K, W extends Window> Finish<Iterable<T>, R, K, W> ofRecords(
      ProcessWindowFunction<T, R, K, W> function, TypeInformation<R> type) {
    return new Finish<>(new InternalIterableProcessWindowFunction<>(function), type, true);
  }

  /**
   * The function's output type. As in Flink, one that cannot be found is left to {@code returns}.
   */
  static <V, R> TypeInformation<R> typeOf(
      WindowFunction<V, R, ?, ?> function, TypeInformation<V> in) {
    return TypeExtractor.getUnaryOperatorReturnType(
        function, WindowFunction.class, 0, 1, new int[] {3, 0}, in, null, true);
  }

  static <V, R> TypeInformation<R> typeOf(
      ProcessWindowFunction<V, R, ?, ?> function, TypeInformation<V> in) {
    return TypeExtractor.getUnaryOperatorReturnType(
        function, ProcessWindowFunction.class, 0, 1, TypeExtractor.NO_INDEX, in, null, true);
  }

  <I> Evaluation<I, V, R, K, W> after(Contents.Factory<I, V> contents, @Nullable Function inner) {
    return new Evaluation<>(contents, inner, function, keyed || inner instanceof RichFunction);
  }
}
