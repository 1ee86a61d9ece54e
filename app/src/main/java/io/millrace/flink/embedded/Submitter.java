package io.millrace.flink.embedded;

import io.millrace.error.BadInput;
import io.millrace.flink.JobCode;
import io.millrace.job.Parallelism;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient.JobFinalizationBehavior;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Takes the jobs that a program executes, looks at their graphs, and hands them to the cluster. */
final class Submitter
    implements PipelineExecutorServiceLoader, PipelineExecutorFactory, PipelineExecutor {
  static final String NAME = "millrace";

  /** A job that has been handed over. */
  record Job(
      JobID id,
      String name,
      boolean streaming,
      JobCode code,
      StateFolder state,
      Submitted outline) {}

  private final MiniCluster cluster;
  private final StateFolder state;
  private final RunningProgram.Start start;
  private final CompletableFuture<JobID> first = new CompletableFuture<>();
  private final List<Job> jobs = new CopyOnWriteArrayList<>();

  Submitter(MiniCluster cluster, String program, RunningProgram.Start start) {
    this.cluster = cluster;
    this.state = new StateFolder(start.stateFolder()).within(program);
    this.start = start;
  }

  CompletableFuture<JobID> first() {
    return first;
  }

  List<Job> jobs() {
    return jobs;
  }

  @Override
  public CompletableFuture<JobClient> execute(
      Pipeline pipeline, Configuration configuration, ClassLoader loader) throws Exception {
    StreamGraph operators = PipelineExecutorUtils.getStreamGraph(pipeline, configuration);
    StateFolder folder = state.within(operators.getJobName());
    Configuration job = operators.getJobConfiguration();
    job.set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem");
    job.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.checkpoints().toUri().toString());
    operators
        .getCheckpointConfig()
        .setExternalizedCheckpointRetention(ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    operators.createJobCheckpointingSettings();
    restorePoint(operators.getJobName(), folder)
        .map(path -> SavepointRestoreSettings.forPath(path.toAbsolutePath().toUri().toString()))
        .ifPresent(operators::setSavepointRestoreSettings);

    JobGraph chains = operators.getJobGraph(loader, operators.getJobID());
    operators.getUserJars().forEach(chains::addJar);
    chains.setClasspaths(operators.getClasspaths());
    JobCode code = Inspection.of(operators, chains);
    if (start.resume()) {
      start.lastSize().apply(chains.getName()).ifPresent(size -> resize(chains, size, code));
    }
    Submitted outline = Inspection.outline(chains);
    if (jobs.isEmpty()) {
      start.check().accept(outline);
    }
    Job submitted =
        new Job(
            chains.getJobID(),
            chains.getName(),
            chains.getJobType() == JobType.STREAMING,
            code,
            folder,
            outline);
    // Listed first, so that the autopilot never meets the job without knowing its code.
    jobs.add(submitted);
    return cluster
        .submitJob(chains)
        .whenComplete((result, error) -> jobs.removeIf(it -> error != null && it.equals(submitted)))
        .thenApply(
            result -> {
              first.complete(result.getJobID());
              return new MiniClusterJobClient(
                  result.getJobID(), cluster, loader, JobFinalizationBehavior.NOTHING);
            });
  }

  /** Only if the job still has the same vertices, and fixes none of them at something else. */
  private static void resize(JobGraph chains, Parallelism size, JobCode code) {
    Parallelism coded = Inspection.outline(chains).parallelism();
    if (coded.operators().keySet().equals(size.operators().keySet())
        && code.fixed().stream().allMatch(id -> coded.get(id) == size.get(id))) {
      chains.getVertices().forEach(it -> it.setParallelism(size.get(Inspection.idOf(it))));
    }
  }

  private Optional<Path> restorePoint(String name, StateFolder folder) {
    boolean resume = start.resume();
    Optional<Path> newest = folder.newest();
    if (resume && newest.isEmpty()) {
      throw new BadInput(
          "%s holds no savepoint or checkpoint of '%s'; leave out --resume, or check --state-dir."
              .formatted(folder.path(), name));
    }
    newest.ifPresent(
        path ->
            start
                .progress()
                .accept(
                    resume
                        ? "Resuming from " + path + "."
                        : "Starting afresh. --resume would go on from " + path + "."));
    return newest.filter(path -> resume);
  }

  @Override
  public PipelineExecutorFactory getExecutorFactory(Configuration configuration) {
    return this;
  }

  @Override
  public Stream<String> getExecutorNames() {
    return Stream.of(NAME);
  }

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public boolean isCompatibleWith(Configuration configuration) {
    return true;
  }

  @Override
  public PipelineExecutor getExecutor(Configuration configuration) {
    return this;
  }
}
