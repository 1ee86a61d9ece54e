package io.millrace.split;

import io.millrace.split.hot.KeySplitter;
import io.millrace.split.hot.Parts;
import io.millrace.window.pane.Grid;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** A stream whose frequent keys are to be split, waiting for its windows in event time. */
public final class HotKeys<T, K> {
  final DataStream<T> stream;
  private final KeySelector<T, K> key;
  final TypeInformation<K> keyType;

  /** The operators that lead up to a merger. */
  record Partials<K, A>(
      SingleOutputStreamOperator<?> split,
      SingleOutputStreamOperator<?> work,
      SingleOutputStreamOperator<Tuple2<K, A>> send) {
    Map<String, SingleOutputStreamOperator<?>> byRole() {
      return Map.of("split", split, "work", work, "send", send);
    }
  }

  HotKeys(DataStream<T> stream, KeySelector<T, K> key, TypeInformation<K> keyType) {
    this.stream = stream;
    this.key = key;
    this.keyType = keyType;
  }

  /** As {@code TumblingEventTimeWindows.of(size)}. */
  public HotKeyWindows<T, K> tumbling(Duration size) {
    return sliding(size, size);
  }

  /** As {@code TumblingEventTimeWindows.of(size, offset)}. */
  public HotKeyWindows<T, K> tumbling(Duration size, Duration offset) {
    return sliding(size, size, offset);
  }

  /** As {@code SlidingEventTimeWindows.of(size, slide)}. */
  public HotKeyWindows<T, K> sliding(Duration size, Duration slide) {
    return sliding(size, slide, Duration.ZERO);
  }

  /** As {@code SlidingEventTimeWindows.of(size, slide, offset)}. */
  public HotKeyWindows<T, K> sliding(Duration size, Duration slide, Duration offset) {
    return new HotKeyWindows<>(
        this, new Grid(size.toMillis(), slide.toMillis(), offset.toMillis()));
  }

  /** Adds the operators that give an accumulator for each part of a key in each window. */
  <A> Partials<K, A> partials(Grid grid, Aggregation<T, A, ?> aggregation) {
    SingleOutputStreamOperator<Tuple2<Integer, T>> split =
        Stages.split(
            stream, "Split keys", Types.TUPLE(Types.INT, stream.getType()), new KeySplitter<>(key));
    SingleOutputStreamOperator<Tuple2<K, A>> work =
        Parts.of(split, key, keyType, grid, aggregation.function(), aggregation.accumulator());
    return new Partials<>(split, work, Stages.send(work));
  }
}
