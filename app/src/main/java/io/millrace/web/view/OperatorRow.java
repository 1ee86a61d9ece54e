package io.millrace.web.view;

import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Interval;
import io.millrace.job.JobGraph;
import io.millrace.job.Metric;
import io.millrace.job.MetricRow;
import io.millrace.job.Operator;
import io.millrace.job.OperatorSample;
import io.millrace.job.Snapshot;
import io.millrace.job.WindowSample;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One operator, as it has lately worked.
 *
 * @param load the share of time that its busiest subtask was busy
 * @param heldBack the share of time that its subtasks were back-pressured
 * @param subtasks empty, as are the metrics, while no rate is known
 */
record OperatorRow(
    String handle,
    String name,
    List<Input> inputs,
    int parallelism,
    int maxParallelism,
    double rate,
    double load,
    double heldBack,
    List<Subtask> subtasks,
    @Nullable Windows windows,
    List<Reading> metrics) {

  record Input(String from, Edge.Kind kind) {}

  record Subtask(double rate, double busy) {}

  record Reading(String name, Metric.Category category, double value) {}

  /** The time until a key is packed is D. It is unknown while nothing is packed. */
  record Windows(double stateBytes, double keys, double unpackedShare, double packAfterSeconds) {
    static Windows of(WindowSample sample) {
      return new Windows(
          sample.stateBytes(),
          sample.keys(),
          sample.packing().map(WindowSample.Packing::unpackedShare).orElse(Double.NaN),
          Seconds.of(sample.packing().flatMap(WindowSample.Packing::after)));
    }
  }

  /**
   * Measures over the longest interval that ends at the newest snapshot.
   *
   * @param snapshots the newest first
   */
  static List<OperatorRow> of(List<Snapshot> snapshots) {
    Snapshot newest = snapshots.get(0);
    Optional<Interval> interval =
        snapshots.stream()
            .flatMap(older -> Interval.between(older, newest).stream())
            .max(Comparator.comparingDouble(Interval::seconds));
    return newest.graph().operators().stream().map(it -> of(it, newest, interval)).toList();
  }

  private static OperatorRow of(Operator operator, Snapshot newest, Optional<Interval> interval) {
    JobGraph graph = newest.graph();
    OperatorSample sample = newest.operator(operator.id());
    Optional<Activity> activity = interval.map(it -> it.of(operator.id()));
    return new OperatorRow(
        graph.handle(operator.id()),
        operator.name(),
        operator.inputs().stream()
            .map(it -> new Input(graph.handle(it.from()), it.kind()))
            .toList(),
        sample.subtasks().size(),
        operator.maxParallelism(),
        activity.map(Activity::in).orElse(Double.NaN),
        activity.map(it -> share(it.max(Activity.Subtask::busy))).orElse(Double.NaN),
        activity
            .map(it -> share(it.sum(Activity.Subtask::backPressured) / it.parallelism()))
            .orElse(Double.NaN),
        activity.map(OperatorRow::subtasks).orElse(List.of()),
        sample.windows().map(Windows::of).orElse(null),
        interval.map(it -> readings(new MetricRow(it, operator))).orElse(List.of()));
  }

  private static List<Subtask> subtasks(Activity activity) {
    return activity.subtasks().stream().map(it -> new Subtask(it.in(), share(it.busy()))).toList();
  }

  private static List<Reading> readings(MetricRow row) {
    return Stream.of(Metric.values())
        .map(it -> new Reading(it.column(), it.category(), it.of(row)))
        .toList();
  }

  /** Flink books a wait late, so that a share of one interval can lie outside 0 to 1. */
  private static double share(double booked) {
    return Math.max(0, Math.min(1, booked));
  }
}
