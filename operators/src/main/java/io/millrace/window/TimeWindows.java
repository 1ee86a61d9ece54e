package io.millrace.window;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.agent.Controller;
import io.millrace.agent.Guard;
import io.millrace.pack.Threshold;
import io.millrace.window.combine.Combining;
import io.millrace.window.contents.Contents;
import io.millrace.window.contents.PaneContents;
import io.millrace.window.fold.Aggregate;
import io.millrace.window.fold.Fold;
import io.millrace.window.operator.Definition;
import io.millrace.window.operator.TimeWindowOperator;
import io.millrace.window.pane.Grid;
import java.time.Duration;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Either;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Sliding or tumbling windows, in event time unless told otherwise. */
public final class TimeWindows<T, K> extends KeyedWindows<T, K, TimeWindow> {
  private boolean eventTime = true;
  private long lateness;
  private @Nullable OutputTag<T> lateTag;
  private @Nullable Threshold threshold;

  TimeWindows(KeyedStream<T, K> keyed, Grid grid) {
    super(keyed, grid);
  }

  /** Places records by the clock on their arrival. As in Flink, none is then ever late. */
  public TimeWindows<T, K> inProcessingTime() {
    eventTime = false;
    return this;
  }

  /** Keeps each window for so long after it has fired. Every further record fires it again. */
  public TimeWindows<T, K> allowedLateness(Duration allowed) {
    checkArgument(!allowed.isNegative(), "The allowed lateness is negative: %s.", allowed);
    lateness = allowed.toMillis();
    return this;
  }

  /** Sends records that are too late for all their windows to a side output. */
  public TimeWindows<T, K> sideOutputLateData(OutputTag<T> tag) {
    lateTag = clean(tag);
    return this;
  }

  /**
   * Packs the records of a key that has been idle for so long; zero packs every key. It applies to
   * {@code apply}, {@code process} and {@code evaluate}, which keep records.
   */
  public TimeWindows<T, K> packAfter(Duration idle) {
    return packAfter(Threshold.fixed(idle));
  }

  /** As {@link #packAfter(Duration)}, with an idle time that may change while the job runs. */
  public TimeWindows<T, K> packAfter(Threshold idle) {
    threshold = clean(idle);
    return this;
  }

  /**
   * Packs as much as a latency bound allows, and everything when the heap is nearly full. It
   * applies to the same functions as {@link #packAfter(Duration)}.
   *
   * @param bound on the time from the watermark that closes windows to their last result
   */
  public TimeWindows<T, K> packWithin(Duration bound) {
    return packWithin(bound, Controller.feedback());
  }

  /** As {@link #packWithin(Duration)}, with another controller under the same guard. */
  public TimeWindows<T, K> packWithin(Duration bound, Controller controller) {
    return packAfter(new Guard(bound, controller));
  }

  @Override
  public TimeWindows<T, K> mergeable() {
    super.mergeable();
    return this;
  }

  @Override
  public TimeWindows<T, K> cacheBytes(long bytes) {
    super.cacheBytes(bytes);
    return this;
  }

  @Override
  <V, R> SingleOutputStreamOperator<R> attach(
      Contents.Factory<T, V> contents,
      @Nullable Function inner,
      Finish<V, R, K, TimeWindow> finish) {
    return keyed.transform(
        name(),
        finish.type(),
        new TimeWindowOperator<>(definition(), finish.after(contents, inner), lateTag));
  }

  @Override
  <A, V, R> SingleOutputStreamOperator<R> fold(
      Fold.Factory<T, A, V> folds, Finish<V, R, K, TimeWindow> finish) {
    checkArgument(
        threshold == null,
        "Packing applies to windows that keep their records: apply, process and evaluate. Leave"
            + " packAfter and packWithin out for aggregate and reduce, which keep accumulators.");
    // A late record has to arrive as itself, to fire a window again or to reach the side output.
    // A rich function may count on a keyed context, which there is not before the shuffle.
    boolean combine =
        (mergeable || folds instanceof Aggregate<?, ?>)
            && eventTime
            && lateness == 0
            && lateTag == null
            && !(folds.function() instanceof RichFunction)
            && Combining.isPossible(keyed);
    return combine ? foldCombined(folds, finish) : super.fold(folds, finish);
  }

  private <A, V, R> SingleOutputStreamOperator<R> foldCombined(
      Fold.Factory<T, A, V> folds, Finish<V, R, K, TimeWindow> finish) {
    SingleOutputStreamOperator<Either<T, Tuple3<K, Long, A>>> combined =
        Combining.before(keyed, grid, folds);
    Contents.Factory<Either<T, Tuple3<K, Long, A>>, V> contents =
        setting -> PaneContents.ofCombined(folds.create(setting.serializers()), setting);
    SingleOutputStreamOperator<R> windows =
        combined
            .keyBy(Combining.<K, T, A>keyOf(keyed.getKeySelector()), keyed.getKeyType())
            .transform(
                name(),
                finish.type(),
                new TimeWindowOperator<>(definition(), finish.after(contents, null), null));
    // Jobs that forbid generated uids need one for the combiner too, which their author cannot see.
    return new SingleOutputStreamOperator<>(
        keyed.getExecutionEnvironment(), windows.getTransformation()) {
      @Override
      public SingleOutputStreamOperator<R> uid(String uid) {
        combined.uid(uid + "-combine");
        return super.uid(uid);
      }
    };
  }

  private String name() {
    return grid.size() == grid.slide() ? "Tumbling windows" : "Sliding windows";
  }

  private Definition definition() {
    return eventTime
        ? new Definition(Definition.Measure.EVENT_TIME, grid, lateness, threshold, cacheBytes)
        : new Definition(Definition.Measure.PROCESSING_TIME, grid, 0, threshold, cacheBytes);
  }
}
