package io.millrace.peer.autoscaler;

import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Observation;
import java.lang.reflect.Field;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.autoscaler.JobAutoScalerContext;
import org.apache.flink.autoscaler.JobAutoScalerImpl;
import org.apache.flink.autoscaler.JobVertexScaler;
import org.apache.flink.autoscaler.ScalingExecutor;
import org.apache.flink.autoscaler.ScalingMetricEvaluator;
import org.apache.flink.autoscaler.event.AutoScalerEventHandler;
import org.apache.flink.autoscaler.realizer.ScalingRealizer;
import org.apache.flink.autoscaler.state.InMemoryAutoScalerStateStore;
import org.apache.flink.autoscaler.tuning.ConfigChanges;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.jspecify.annotations.Nullable;

/**
 * The autoscaler on a simulated job, in that job's time. Each run is one round of its loop. Only
 * the source of its metrics, its clocks and the receiver of its decisions are replaced.
 */
public final class SimulatedAutoscaler implements Runnable {
  private static final Field LOOP_CLOCK = field(JobAutoScalerImpl.class, "clock");
  private static final Field SCALER_CLOCK = field(JobVertexScaler.class, "clock");
  private static final Field SCALER = field(ScalingExecutor.class, "jobVertexScaler");

  private final Engine engine;
  private final JobAutoScalerContext<JobID> job;
  private final SnapshotCollector collector = new SnapshotCollector();
  private final ScalingExecutor<JobID, JobAutoScalerContext<JobID>> executor;
  private final JobAutoScalerImpl<JobID, JobAutoScalerContext<JobID>> autoscaler;
  private Map<String, String> overrides = Map.of();

  public SimulatedAutoscaler(Engine engine, Map<String, String> settings) {
    this.engine = engine;
    JobID id = new JobID(0, 0);
    job =
        new JobAutoScalerContext<>(
            id,
            id,
            JobStatus.RUNNING,
            Configuration.fromMap(settings),
            new UnregisteredMetricsGroup(),
            () -> {
              throw new UnsupportedOperationException("A simulated job has no REST API.");
            });
    var state = new InMemoryAutoScalerStateStore<JobID, JobAutoScalerContext<JobID>>();
    Silence events = new Silence();
    executor = new ScalingExecutor<>(events, state);
    autoscaler =
        new JobAutoScalerImpl<>(
            collector, new ScalingMetricEvaluator(), executor, events, new Receiver(), state);
  }

  @Override
  public void run() {
    if (engine.observe() instanceof Observation.Running running) {
      try {
        scale(running.snapshot());
      } catch (Exception e) {
        throw new IllegalStateException("Apache's autoscaler failed.", e);
      }
    }
  }

  private void scale(Snapshot snapshot) throws Exception {
    Clock clock = Clock.fixed(snapshot.at(), ZoneOffset.UTC);
    LOOP_CLOCK.set(autoscaler, clock);
    SCALER_CLOCK.set(SCALER.get(executor), clock);
    if (!collector.show(snapshot, clock)) {
      return;
    }
    autoscaler.scale(job);
    Parallelism now = snapshot.parallelism();
    Parallelism wanted =
        Parallelism.of(
            snapshot.graph(),
            id -> {
              String subtasks = overrides.get(collector.vertex(id).toHexString());
              return subtasks == null ? now.get(id) : Integer.parseInt(subtasks);
            });
    if (!wanted.equals(snapshot.requested())) {
      engine.rescale(wanted);
    }
  }

  private static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new LinkageError("This is not flink-autoscaler 1.10.0.", e);
    }
  }

  private final class Receiver implements ScalingRealizer<JobID, JobAutoScalerContext<JobID>> {
    @Override
    public void realizeParallelismOverrides(
        JobAutoScalerContext<JobID> context, Map<String, String> parallelisms) {
      overrides = parallelisms;
    }

    @Override
    public void realizeConfigOverrides(JobAutoScalerContext<JobID> context, ConfigChanges changes) {
      throw new UnsupportedOperationException("Memory is not simulated; leave its tuning off.");
    }
  }

  /** Drops events. An error ends the run, since it would otherwise pass for a decision to wait. */
  private static final class Silence
      implements AutoScalerEventHandler<JobID, JobAutoScalerContext<JobID>> {
    @Override
    public void handleEvent(
        JobAutoScalerContext<JobID> context,
        Type type,
        String reason,
        String message,
        @Nullable String key,
        @Nullable Duration interval) {}

    @Override
    public void handleException(JobAutoScalerContext<JobID> context, String reason, Throwable e) {
      throw new IllegalStateException(reason, e);
    }

    @Override
    public void close() {}
  }
}
