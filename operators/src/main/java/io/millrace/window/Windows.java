package io.millrace.window;

import io.millrace.window.pane.Grid;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/**
 * Replaces Flink's keyed windows in one line, and keeps the user's functions:
 *
 * <pre>{@code
 * keyed.window(SlidingEventTimeWindows.of(size, slide)).aggregate(function, windowFunction)
 * Windows.sliding(keyed, size, slide).aggregate(function, windowFunction)
 * }</pre>
 */
public final class Windows {
  private Windows() {}

  /** As {@code SlidingEventTimeWindows.of(size, slide)}. */
  public static <T, K> TimeWindows<T, K> sliding(
      KeyedStream<T, K> keyed, Duration size, Duration slide) {
    return sliding(keyed, size, slide, Duration.ZERO);
  }

  /** As {@code SlidingEventTimeWindows.of(size, slide, offset)}. */
  public static <T, K> TimeWindows<T, K> sliding(
      KeyedStream<T, K> keyed, Duration size, Duration slide, Duration offset) {
    return new TimeWindows<>(keyed, new Grid(size.toMillis(), slide.toMillis(), offset.toMillis()));
  }

  /** As {@code TumblingEventTimeWindows.of(size)}. */
  public static <T, K> TimeWindows<T, K> tumbling(KeyedStream<T, K> keyed, Duration size) {
    return sliding(keyed, size, size);
  }

  /** As {@code TumblingEventTimeWindows.of(size, offset)}. */
  public static <T, K> TimeWindows<T, K> tumbling(
      KeyedStream<T, K> keyed, Duration size, Duration offset) {
    return sliding(keyed, size, size, offset);
  }

  /** As {@code keyed.countWindow(size)}. */
  public static <T, K> CountWindows<T, K> count(KeyedStream<T, K> keyed, long size) {
    return count(keyed, size, size);
  }

  /** As {@code keyed.countWindow(size, slide)}. */
  public static <T, K> CountWindows<T, K> count(KeyedStream<T, K> keyed, long size, long slide) {
    return new CountWindows<>(keyed, new Grid(size, slide, slide > 0 ? -size % slide : 0));
  }

  /**
   * Joins the results of two event-time window operators, so that a running job can move from one
   * to the other and lose no open window.
   *
   * @param old the operator that holds the restored state; it gives the windows that end by the cut
   * @param replacement the operator that starts empty; it gives the windows that end after it
   * @param cut at least one window size after the newest record that the old operator has seen
   *     alone
   */
  public static <R> DataStream<R> handOver(
      DataStream<R> old, DataStream<R> replacement, Instant cut) {
    long time = cut.toEpochMilli();
    return old.process(new Side<>(time, true), old.getType())
        .name("Before hand-over")
        .uid("millrace-before-" + time + "-" + old.getTransformation().getUid())
        .union(
            replacement
                .process(new Side<>(time, false), old.getType())
                .name("After hand-over")
                .uid("millrace-after-" + time + "-" + replacement.getTransformation().getUid()));
  }

  /** Passes the results on one side of a time. */
  private static final class Side<R> extends ProcessFunction<R, R> {
    private final long cut;
    private final boolean before;

    Side(long cut, boolean before) {
      this.cut = cut;
      this.before = before;
    }

    @Override
    public void processElement(R result, Context context, Collector<R> out) {
      if ((context.timestamp() < cut) == before) {
        out.collect(result);
      }
    }
  }
}
