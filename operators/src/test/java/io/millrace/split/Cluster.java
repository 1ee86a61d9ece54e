package io.millrace.split;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobResourceRequirements;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Embedded Flink with the adaptive scheduler, and buffers so small that a slow worker fills them.
 */
@SuppressWarnings("try") // Flink declares close().
final class Cluster extends MiniCluster implements BeforeAllCallback, AfterAllCallback {
  static final String FIXED = "Fixed";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** How a job takes its checkpoints. */
  enum Checkpoints {
    NONE,
    ALIGNED,
    UNALIGNED
  }

  Cluster() {
    super(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(settings())
            .setCommonBindAddress("127.0.0.1")
            .setNumSlotsPerTaskManager(6)
            .withRandomPorts()
            .build());
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    start();
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    close();
  }

  private static Configuration settings() {
    Configuration settings = new Configuration();
    String scheduler = "jobmanager.adaptive-scheduler.";
    settings.setString("jobmanager.scheduler", "adaptive");
    settings.setString(scheduler + "executing.cooldown-after-rescaling", "0s");
    settings.setString(scheduler + "submission.resource-stabilization-timeout", "1min");
    settings.setString("taskmanager.memory.segment-size", "4kb");
    settings.setString("heartbeat.timeout", "5min");
    return settings;
  }

  static StreamExecutionEnvironment job(int parallelism, Checkpoints checkpoints) {
    Configuration settings = new Configuration();
    settings.setString("execution.buffer-timeout.interval", "10ms");
    settings.setString("pipeline.object-reuse", "true");
    settings.setString("restart-strategy.type", "none");
    if (checkpoints != Checkpoints.NONE) {
      settings.setString("execution.checkpointing.interval", "100ms");
      settings.setString(
          "execution.checkpointing.unaligned.enabled", "" + (checkpoints == Checkpoints.UNALIGNED));
      settings.setString("restart-strategy.type", "fixed-delay");
      settings.setString("restart-strategy.fixed-delay.attempts", "1");
      settings.setString("restart-strategy.fixed-delay.delay", "0s");
    }
    return new StreamExecutionEnvironment(settings).setParallelism(parallelism);
  }

  static ConditionFactory patiently() {
    return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10));
  }

  /** Runs a job to its end, and returns its results in the order of their emission. */
  List<String> run(DataStream<String> results) throws Exception {
    return submit(results).results();
  }

  Running submit(DataStream<String> results) throws Exception {
    UUID name = Recorder.attach(results);
    JobGraph graph = results.getExecutionEnvironment().getStreamGraph().getJobGraph();
    submitJob(graph).get();
    return new Running(graph, name);
  }

  /** A job on this cluster. */
  final class Running {
    private final JobGraph graph;
    private final JobID id;
    private final UUID name;

    private Running(JobGraph graph, UUID name) {
      this.graph = graph;
      this.id = graph.getJobID();
      this.name = name;
    }

    List<String> results() throws Exception {
      requestJobResult(id)
          .get(PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .toJobExecutionResult(getClass().getClassLoader());
      return Recorder.take(name);
    }

    /**
     * Sets the parallelism of every vertex but the source's, the serial ones and those named fixed.
     */
    void rescale(int parallelism) throws Exception {
      JobResourceRequirements.Builder wanted = JobResourceRequirements.newBuilder();
      for (JobVertex vertex : graph.getVertices()) {
        int target = vertex.isInputVertex() || vertex.getMaxParallelism() == 1 ? 1 : parallelism;
        target = vertex.getName().startsWith(FIXED) ? vertex.getParallelism() : target;
        wanted.setParallelismForJobVertex(vertex.getID(), target, target);
      }
      getDispatcherGatewayFuture().get().updateJobResourceRequirements(id, wanted.build()).get();
      until(
          job ->
              job.getAllVertices().values().stream()
                  .anyMatch(it -> it.getParallelism() == parallelism));
    }

    /** Waits for a checkpoint that begins after this call. */
    void awaitCheckpoint() {
      long now = System.currentTimeMillis();
      until(
          job -> {
            var stats = job.getCheckpointStatsSnapshot();
            var latest = stats == null ? null : stats.getHistory().getLatestCompletedCheckpoint();
            return latest != null && latest.getTriggerTimestamp() > now;
          });
    }

    /** The bytes of records that the last checkpoint caught in flight. */
    long inFlightBytes() throws Exception {
      var history = getExecutionGraph(id).get().getCheckpointStatsSnapshot().getHistory();
      return history.getLatestCompletedCheckpoint().getPersistedData();
    }

    private void until(Predicate<AccessExecutionGraph> condition) {
      patiently()
          .until(
              () -> {
                AccessExecutionGraph job = getExecutionGraph(id).get();
                if (job.getState().isGloballyTerminalState()) {
                  throw new AssertionError(
                      "The job ended early, with " + results().size() + " results.");
                }
                return condition.test(job);
              });
    }
  }
}
