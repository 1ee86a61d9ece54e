package io.millrace.split;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.MissingTypeInfo;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;

/** Readies a user's functions for shipping, and finds their types as Flink would. */
final class Functions {
  private Functions() {}

  static <F> F clean(DataStream<?> stream, F function) {
    return stream.getExecutionEnvironment().clean(requireNonNull(function, "A function is null."));
  }

  /** For a function that nothing will open. */
  static <F extends Function> F plain(DataStream<?> stream, F function) {
    checkArgument(
        !(function instanceof RichFunction),
        "%s is a rich function. As in Flink's windows, only the window function may be rich.",
        requireNonNull(function, "A function is null.").getClass().getName());
    return clean(stream, function);
  }

  static <V, R> TypeInformation<R> resultOf(
      WindowFunction<V, R, ?, ?> function, TypeInformation<V> in) {
    return resultOf(function, WindowFunction.class, new int[] {3, 0}, in);
  }

  static <V, R> TypeInformation<R> resultOf(
      ProcessWindowFunction<V, R, ?, ?> function, TypeInformation<V> in) {
    return resultOf(function, ProcessWindowFunction.class, TypeExtractor.NO_INDEX, in);
  }

  static <V, R> TypeInformation<R> resultOf(
      AllWindowFunction<V, R, ?> function, TypeInformation<V> in) {
    return resultOf(function, AllWindowFunction.class, new int[] {2, 0}, in);
  }

  static <V, R> TypeInformation<R> resultOf(
      ProcessAllWindowFunction<V, R, ?> function, TypeInformation<V> in) {
    return resultOf(function, ProcessAllWindowFunction.class, TypeExtractor.NO_INDEX, in);
  }

  /** Hidden operators need the type at once, so a later {@code returns} would be too late. */
  static <R> TypeInformation<R> known(TypeInformation<R> type) {
    if (type instanceof MissingTypeInfo missing) {
      throw new IllegalArgumentException(
          "The type of the function's results is erased. Pass it as the last argument, as in"
              + " flatMap(function, Types.STRING).",
          missing.getTypeException());
    }
    return type;
  }

  private static <V, R> TypeInformation<R> resultOf(
      Function function, Class<?> kind, int[] placeInLambda, TypeInformation<V> in) {
    return TypeExtractor.getUnaryOperatorReturnType(
        function, kind, 0, 1, placeInLambda, in, null, true);
  }
}
