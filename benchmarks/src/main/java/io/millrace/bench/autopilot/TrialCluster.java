package io.millrace.bench.autopilot;

import static java.util.Map.entry;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** A fresh Flink cluster on loopback, set up for quick rescales. Both controllers get the same. */
final class TrialCluster implements AutoCloseable {
  static final int SLOTS = 24;

  private static final String ADAPTIVE = "jobmanager.adaptive-scheduler.";
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          entry("jobmanager.scheduler", "adaptive"),
          entry(ADAPTIVE + "executing.cooldown-after-rescaling", "0s"),
          // Ends as soon as the slots are there. At 0, Flink may restart on only some of them
          // first.
          entry(ADAPTIVE + "executing.resource-stabilization-timeout", "1s"),
          entry(ADAPTIVE + "submission.resource-stabilization-timeout", "0s"),
          entry("metrics.fetcher.update-interval", "250ms"),
          entry("web.refresh-interval", "250ms"),
          entry("execution.checkpointing.interval", "1s"),
          entry("execution.checkpointing.mode", "EXACTLY_ONCE"),
          entry("execution.checkpointing.unaligned.enabled", "true"),
          entry("execution.checkpointing.incremental", "true"),
          // Records in network buffers are not spread over new subtasks, so keep them few.
          entry("taskmanager.memory.segment-size", "4kb"),
          entry("taskmanager.network.memory.buffer-debloat.enabled", "true"),
          entry("taskmanager.network.memory.buffer-debloat.target", "250ms"),
          entry("taskmanager.memory.managed.size", "1536mb"),
          // A job that fails ends the benchmark, rather than blurring a controller's figures.
          entry("restart-strategy.type", "none"),
          entry("rest.address", "127.0.0.1"),
          entry("rest.bind-address", "127.0.0.1"),
          entry("rest.bind-port", "0"));

  private final Configuration settings;
  private final MiniCluster flink;

  TrialCluster(Path checkpoints) throws Exception {
    settings =
        Configuration.fromMap(SETTINGS)
            .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, checkpoints.toUri().toString());
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(SLOTS)
                .build());
    flink.start();
  }

  Configuration settings() {
    return new Configuration(settings);
  }

  URI url() {
    return flink.getRestAddress().join();
  }

  JobID submit(JobGraph job) {
    return flink.submitJob(job).join().getJobID();
  }

  /** Each vertex's parallelism, sources first, or nothing while the job is not running. */
  List<Integer> parallelism(JobID job) {
    AccessExecutionGraph graph = flink.getExecutionGraph(job).join();
    if (graph.getState().isTerminalState()) {
      String cause =
          graph.getFailureInfo() == null ? "" : graph.getFailureInfo().getExceptionAsString();
      throw new IllegalStateException("The job has ended as " + graph.getState() + ". " + cause);
    }
    List<Integer> parallelism = new ArrayList<>();
    if (graph.getState() == JobStatus.RUNNING) {
      graph.getVerticesTopologically().forEach(vertex -> parallelism.add(vertex.getParallelism()));
    }
    return parallelism;
  }

  /** Cancels the jobs first, since Flink logs errors when it is shut down under a running one. */
  @Override
  public void close() {
    for (JobStatusMessage job : flink.listJobs().join()) {
      if (!job.getJobState().isTerminalState()) {
        flink.cancelJob(job.getJobId()).join();
        flink.requestJobResult(job.getJobId()).join();
      }
    }
    flink.closeAsync().join();
  }
}
