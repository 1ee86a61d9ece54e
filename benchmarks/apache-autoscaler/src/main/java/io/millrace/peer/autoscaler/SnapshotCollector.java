package io.millrace.peer.autoscaler;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.flink.api.common.JobID;
import org.apache.flink.autoscaler.JobAutoScalerContext;
import org.apache.flink.autoscaler.ScalingMetricCollector;
import org.apache.flink.autoscaler.metrics.FlinkMetric;
import org.apache.flink.autoscaler.state.AutoScalerStateStore;
import org.apache.flink.autoscaler.topology.IOMetrics;
import org.apache.flink.autoscaler.topology.JobTopology;
import org.apache.flink.autoscaler.topology.ShipStrategy;
import org.apache.flink.autoscaler.topology.VertexInfo;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo;
import org.apache.flink.runtime.rest.messages.job.metrics.AggregatedMetric;
import org.apache.flink.runtime.rest.messages.job.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** Gives the autoscaler the snapshots that Millrace would get, as the metrics that it reads. */
final class SnapshotCollector extends ScalingMetricCollector<JobID, JobAutoScalerContext<JobID>> {
  private static final Map<FlinkMetric, Metric> SLOTS =
      Map.of(
          FlinkMetric.NUM_TASK_SLOTS_TOTAL, new Metric("", "0"),
          FlinkMetric.NUM_TASK_SLOTS_AVAILABLE, new Metric("", "0"));

  private final Map<OperatorId, JobVertexID> vertices = new HashMap<>();
  private @Nullable Snapshot newest;
  private Optional<Interval> interval = Optional.empty();

  /** Returns whether rates are known, which takes two snapshots of one run. */
  boolean show(Snapshot snapshot, Clock clock) {
    setClock(clock);
    interval = newest == null ? Optional.empty() : Interval.between(newest, snapshot);
    newest = snapshot;
    return interval.isPresent();
  }

  JobVertexID vertex(OperatorId id) {
    return vertices.computeIfAbsent(id, it -> new JobVertexID(0, vertices.size()));
  }

  @Override
  public @Nullable JobDetailsInfo getJobDetailsInfo(
      JobAutoScalerContext<JobID> job, Duration timeout) {
    return null; // Only the two methods below would read it.
  }

  @Override
  protected Instant getJobRunningTs(JobDetailsInfo details) {
    return requireNonNull(newest).deployment().runningSince();
  }

  @Override
  protected JobTopology getJobTopology(
      JobAutoScalerContext<JobID> job,
      AutoScalerStateStore<JobID, JobAutoScalerContext<JobID>> state,
      JobDetailsInfo details) {
    Snapshot snapshot = requireNonNull(newest);
    List<VertexInfo> infos = new ArrayList<>();
    for (Operator operator : snapshot.graph().operators()) {
      Map<JobVertexID, ShipStrategy> inputs = new HashMap<>();
      for (Edge input : operator.inputs()) {
        inputs.put(vertex(input.from()), ShipStrategy.valueOf(input.kind().name()));
      }
      OperatorSample sample = snapshot.operator(operator.id());
      IOMetrics counters =
          new IOMetrics(
              Math.round(total(sample, SubtaskSample::recordsIn)),
              Math.round(total(sample, SubtaskSample::recordsOut)),
              total(sample, SubtaskSample::busyMillis));
      VertexInfo info =
          new VertexInfo(
              vertex(operator.id()),
              inputs,
              sample.subtasks().size(),
              operator.maxParallelism(),
              counters);
      info.setNumSourcePartitions(sample.partitions());
      infos.add(info);
    }
    return new JobTopology(infos);
  }

  @Override
  protected Map<JobVertexID, Map<String, FlinkMetric>> queryFilteredMetricNames(
      JobAutoScalerContext<JobID> job, JobTopology topology) {
    return Map.of();
  }

  @Override
  protected Map<JobVertexID, Map<FlinkMetric, AggregatedMetric>> queryAllAggregatedMetrics(
      JobAutoScalerContext<JobID> job, Map<JobVertexID, Map<String, FlinkMetric>> names) {
    Map<JobVertexID, Map<FlinkMetric, AggregatedMetric>> all = new HashMap<>();
    for (Operator operator : requireNonNull(newest).graph().operators()) {
      Activity activity = interval.orElseThrow().of(operator.id());
      Map<FlinkMetric, AggregatedMetric> metrics = new HashMap<>();
      metrics.put(FlinkMetric.BUSY_TIME_PER_SEC, aggregate(activity, it -> 1000 * it.busy()));
      if (operator.isSource()) {
        double read = total(newest.operator(operator.id()), SubtaskSample::recordsIn);
        metrics.put(
            FlinkMetric.SOURCE_TASK_NUM_RECORDS_IN,
            new AggregatedMetric("", null, null, null, read, null));
        metrics.put(
            FlinkMetric.SOURCE_TASK_NUM_RECORDS_IN_PER_SEC,
            aggregate(activity, Activity.Subtask::in));
        metrics.put(FlinkMetric.PENDING_RECORDS, aggregate(activity, Activity.Subtask::backlog));
        metrics.put(
            FlinkMetric.BACKPRESSURE_TIME_PER_SEC,
            aggregate(activity, it -> 1000 * it.backPressured()));
      }
      all.put(vertex(operator.id()), metrics);
    }
    return all;
  }

  @Override
  protected Map<FlinkMetric, Metric> queryJmMetrics(JobAutoScalerContext<JobID> job) {
    return SLOTS;
  }

  @Override
  protected Map<FlinkMetric, AggregatedMetric> queryTmMetrics(JobAutoScalerContext<JobID> job) {
    return Map.of();
  }

  private static AggregatedMetric aggregate(
      Activity activity, ToDoubleFunction<Activity.Subtask> value) {
    double sum = activity.sum(value);
    double least = -activity.max(it -> -value.applyAsDouble(it));
    return new AggregatedMetric(
        "", least, activity.max(value), sum / activity.parallelism(), sum, null);
  }

  private static double total(OperatorSample sample, ToDoubleFunction<SubtaskSample> counter) {
    return sample.subtasks().stream().mapToDouble(counter).sum();
  }
}
