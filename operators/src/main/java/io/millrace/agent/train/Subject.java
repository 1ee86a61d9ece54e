package io.millrace.agent.train;

import io.millrace.pack.Effort;
import io.millrace.pack.Threshold;
import io.millrace.window.operator.DryRun;
import io.millrace.window.operator.Instruments;
import io.millrace.window.pane.Grid;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** What is trained on: a job's windows, and a sample of their input. */
public final class Subject<T> {
  private final DataStream<?> windows;
  private final Sample<T> sample;

  private Subject(DataStream<?> windows, Sample<T> sample) {
    this.windows = windows;
    this.sample = sample;
  }

  /**
   * Describes a job's windows.
   *
   * @param windows the job's own code from its {@code keyBy} to its window function. What it says
   *     of packing is ignored.
   */
  public static <T> Subject<T> of(
      TypeInformation<T> type, Sample<T> sample, Function<DataStream<T>, DataStream<?>> windows) {
    DataStream<T> neverRun =
        new StreamExecutionEnvironment().fromSequence(0, 0).flatMap((number, out) -> {}, type);
    return new Subject<>(windows.apply(neverRun), sample);
  }

  /** The same windows, on other input. */
  public Subject<T> on(Sample<T> other) {
    return new Subject<>(windows, other);
  }

  /** The size of the windows. */
  public Duration size() {
    return Duration.ofMillis(grid().size());
  }

  /** The slide of the windows. */
  public Duration slide() {
    return Duration.ofMillis(grid().slide());
  }

  private Grid grid() {
    return DryRun.gridOf(windows);
  }

  Feed<T> feed(long seed, Duration length, int records) {
    return new Feed<>(sample.draw(seed, size(), length, records));
  }

  DryRun<T> start(
      Threshold threshold, Function<Effort, Instruments> instruments, Consumer<Object> results)
      throws Exception {
    return DryRun.of(windows, threshold, instruments, results);
  }
}
