package io.millrace.window.operator;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.pack.Effort;
import io.millrace.pack.Serializers;
import io.millrace.pack.Threshold;
import io.millrace.window.contents.Contents;
import io.millrace.window.pane.Grid;
import io.millrace.window.state.Cells;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.InstantiationUtil;

/**
 * One subtask of a job's windows, outside Flink: the same windowing, state and packing on the heap
 * backend, driven by its caller at any speed. Event time stands in for processing time.
 */
public final class DryRun<T> implements AutoCloseable {
  private final Subtask<T, ?, ?, ?, ?> subtask;

  private DryRun(Subtask<T, ?, ?, ?, ?> subtask) {
    this.subtask = subtask;
  }

  /**
   * Starts a copy of the windows that end a stream.
   *
   * @param threshold takes the place of their own
   * @param instruments makes the instruments, given the count of the work that they are to time
   * @param results receives what the windows emit
   */
  public static <T> DryRun<T> of(
      DataStream<?> windows,
      Threshold threshold,
      Function<Effort, Instruments> instruments,
      Consumer<Object> results)
      throws Exception {
    TimeWindowOperator<T, Object, Object, Object> operator =
        InstantiationUtil.clone(operatorOf(windows));
    ExecutionConfig config = windows.getExecutionConfig();
    Serializers serializers =
        new Serializers() {
          @Override
          public <X> TypeSerializer<X> of(TypeInformation<X> type) {
            return type.createSerializer(config.getSerializerConfig());
          }
        };
    Contents<T, Object, ?> contents =
        operator
            .evaluation
            .contents()
            .create(
                new Contents.Setting(
                    operator.definition.grid(),
                    operator.definition.lateness() > 0,
                    false,
                    serializers));
    checkArgument(
        contents.packing().isPresent(),
        "These windows keep no records, so there is nothing to pack. End them in apply, process or"
            + " evaluate.");
    Instruments made = instruments.apply(contents.packing().orElseThrow().effort());
    return new DryRun<>(
        new Subtask<>(
            operator, new StandIn<>(stepOf(windows), config), contents, threshold, made, results));
  }

  /** Where the windows that end a stream lie. */
  public static Grid gridOf(DataStream<?> windows) {
    return operatorOf(windows).definition.grid();
  }

  public void record(T record, long time) throws Exception {
    subtask.record(record, time);
  }

  /** Advances the watermark, and returns whether any window was due. */
  public boolean fire(long watermark) throws Exception {
    subtask.now = watermark;
    subtask.emitter.setWatermark(watermark);
    boolean due = subtask.windowing.nextDue() <= watermark;
    if (due) {
      subtask.steering.fire(subtask.windowing, watermark);
    }
    return due;
  }

  /** Asks for D and packs, as the operator does after each watermark. */
  public void steer() throws IOException {
    subtask.steering.steer(subtask.now);
  }

  public long stateBytes() {
    return subtask.cells.heapBytes();
  }

  public double unpackedShare() {
    return subtask.steering.sweeper.unpackedShare();
  }

  @Override
  public void close() throws IOException {
    subtask.task.close();
  }

  @SuppressWarnings("unchecked") // The caller's records are those of the stream.
  private static <T> OneInputTransformation<T, Object> stepOf(DataStream<?> windows) {
    checkArgument(
        windows.getTransformation() instanceof OneInputTransformation<?, ?> step
            && step.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
            && factory.getOperator() instanceof TimeWindowOperator<?, ?, ?, ?>,
        "The stream must end in Windows.sliding or Windows.tumbling and their function, not in"
            + " '%s'.",
        windows.getTransformation().getName());
    return (OneInputTransformation<T, Object>) windows.getTransformation();
  }

  @SuppressWarnings("unchecked") // Values, results and keys are only passed along.
  private static <T> TimeWindowOperator<T, Object, Object, Object> operatorOf(
      DataStream<?> windows) {
    return (TimeWindowOperator<T, Object, Object, Object>) DryRun.<T>stepOf(windows).getOperator();
  }

  private static final class Subtask<T, V, O, K, C> {
    private final StandIn<T, K> task;
    private final Cells<K, C> cells;
    private final Emitter<V, O, K, TimeWindow> emitter;
    private final Steering<K, C> steering;
    private final TimeWindowing<T, V, K, C> windowing;
    private long now = Long.MIN_VALUE;

    Subtask(
        TimeWindowOperator<T, V, O, K> operator,
        StandIn<T, K> task,
        Contents<T, V, C> contents,
        Threshold threshold,
        Instruments instruments,
        Consumer<Object> results)
        throws Exception {
      this.task = task;
      task.open(operator.evaluation.function());
      task.open(operator.evaluation.inner());
      cells = Cells.open(task.backend, contents, () -> contents, 0);
      emitter =
          new Emitter<>(
              operator.evaluation,
              task.surroundings(() -> now),
              StandIn.output(results),
              new TimeWindow.Serializer());
      steering =
          new Steering<>(
              operator.definition.grid(), threshold, contents, cells, emitter, instruments);
      windowing =
          new TimeWindowing<>(operator.definition, contents, cells, emitter, steering.sweeper);
    }

    void record(T record, long time) throws Exception {
      task.select(record);
      windowing.add(record, time, now);
      steering.afterRecord(now);
    }
  }
}
