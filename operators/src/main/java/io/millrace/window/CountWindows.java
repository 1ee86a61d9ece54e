package io.millrace.window;

import io.millrace.window.contents.Contents;
import io.millrace.window.operator.CountWindowOperator;
import io.millrace.window.operator.Definition;
import io.millrace.window.pane.Grid;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.jspecify.annotations.Nullable;

/** Windows of a number of records per key. Like Flink's, they do not fire at the end of input. */
public final class CountWindows<T, K> extends KeyedWindows<T, K, GlobalWindow> {
  CountWindows(KeyedStream<T, K> keyed, Grid grid) {
    super(keyed, grid);
  }

  @Override
  <V, R> SingleOutputStreamOperator<R> attach(
      Contents.Factory<T, V> contents,
      @Nullable Function inner,
      Finish<V, R, K, GlobalWindow> finish) {
    Definition definition = new Definition(Definition.Measure.COUNT, grid, 0, null, cacheBytes);
    return keyed.transform(
        "Count windows",
        finish.type(),
        new CountWindowOperator<>(definition, finish.after(contents, inner)));
  }
}
