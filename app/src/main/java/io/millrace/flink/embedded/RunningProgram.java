package io.millrace.flink.embedded;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.flink.JobCode;
import io.millrace.flink.embedded.Submitter.Job;
import io.millrace.job.Parallelism;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.client.ClientUtils;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.ProgramInvocationException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.ExceptionUtils;

/** A program whose main method runs against the embedded cluster, and the jobs that it submits. */
public final class RunningProgram {
  private static final Duration SAVEPOINT_TIMEOUT = Duration.ofMinutes(10);

  /** A savepoint is refused while the job restarts, which it may be doing for a rescale. */
  private static final int SAVEPOINT_ATTEMPTS = 30;

  private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(1);

  private final MiniCluster cluster;
  private final Program program;
  private final Submitter submitter;
  private final CompletableFuture<Void> ended;

  /**
   * How a program's jobs start.
   *
   * @param stateFolder where checkpoints and savepoints go, in a folder for each program and job
   * @param resume whether jobs go on from their newest savepoint or checkpoint
   * @param lastSize by a job's name, the parallelism for it to resume at
   * @param check sees the first job's graph, and may throw to keep it from starting
   */
  public record Start(
      Path stateFolder,
      boolean resume,
      Function<String, Optional<Parallelism>> lastSize,
      Consumer<Submitted> check,
      Consumer<String> progress) {}

  RunningProgram(MiniCluster cluster, Program program, Configuration config, Start start) {
    this.cluster = cluster;
    this.program = program;
    submitter = new Submitter(cluster, program.name(), start);
    PackagedProgram main = program.load(config);
    config.set(DeploymentOptions.TARGET, Submitter.NAME);
    config.set(DeploymentOptions.ATTACHED, true);
    List<String> jars = new ArrayList<>(config.getOptional(PipelineOptions.JARS).orElse(List.of()));
    main.getJobJarAndDependencies().stream().map(URL::toString).forEach(jars::add);
    config.set(PipelineOptions.JARS, jars);
    ended = CompletableFuture.runAsync(() -> runToEnd(main, config), RunningProgram::onOwnThread);
  }

  /** Completes when the first job has been handed to the cluster, or the program fails before. */
  public CompletableFuture<?> submitted() {
    return CompletableFuture.anyOf(submitter.first(), ended);
  }

  /** Completes when the main method has returned and every job has ended, or when either fails. */
  public CompletableFuture<Void> ended() {
    return ended;
  }

  public List<Submitted> jobs() {
    return submitter.jobs().stream().map(Job::outline).toList();
  }

  public Optional<JobCode> code(String jobId) {
    return submitter.jobs().stream()
        .filter(job -> job.id().toHexString().equals(jobId))
        .findFirst()
        .map(Job::code);
  }

  /**
   * Stops each streaming job with a savepoint, and returns where those are. It does not drain, so
   * open windows stay open for the next run.
   */
  public List<Path> stop() {
    List<Path> savepoints = new ArrayList<>();
    for (Job job : submitter.jobs()) {
      if (job.streaming()) {
        savepoint(job).ifPresent(savepoints::add);
      }
    }
    return savepoints;
  }

  private Optional<Path> savepoint(Job job) {
    String folder = job.state().savepoints().toUri().toString();
    long deadline = System.nanoTime() + SAVEPOINT_TIMEOUT.toNanos();
    for (int attempt = 1; !hasEnded(job); attempt++) {
      try {
        String path =
            cluster
                .stopWithSavepoint(job.id(), folder, false, SavepointFormatType.CANONICAL)
                .orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .join();
        return Optional.of(Path.of(new org.apache.flink.core.fs.Path(path).getPath()));
      } catch (CompletionException e) {
        if (attempt == SAVEPOINT_ATTEMPTS || System.nanoTime() - deadline > 0) {
          throw new Failure(
              "'%s' stopped without a savepoint (%s); --resume goes on from its newest checkpoint."
                  .formatted(job.name(), Failure.rootOf(e)),
              e);
        }
        LockSupport.parkNanos(BETWEEN_ATTEMPTS.toNanos());
      }
    }
    return Optional.empty();
  }

  private boolean hasEnded(Job job) {
    return cluster.getJobStatus(job.id()).join().isGloballyTerminalState();
  }

  private void runToEnd(PackagedProgram main, Configuration config) {
    try {
      ClientUtils.executeProgram(submitter, config, main, false, true);
    } catch (ProgramInvocationException | LinkageError e) {
      submitter.jobs().stream().filter(this::hasEnded).forEach(this::requireSuccess);
      throw mainFailed(e);
    }
    if (submitter.jobs().isEmpty()) {
      throw new BadInput(
          program.mainClass() + " ran no Flink job; its main method must execute one.");
    }
    submitter.jobs().forEach(this::requireSuccess);
  }

  private void requireSuccess(Job job) {
    JobResult result = cluster.requestJobResult(job.id()).join();
    if (result.getSerializedThrowable().isPresent()) {
      Throwable cause = result.getSerializedThrowable().get();
      throw new Failure(
          "The job '%s' failed: %s; Flink's log has the details."
              .formatted(job.name(), Failure.rootOf(cause)),
          cause);
    }
  }

  /** A main method that rejects its arguments before it submits anything was given bad input. */
  private RuntimeException mainFailed(Throwable error) {
    Optional<BadInput> ours = ExceptionUtils.findThrowable(error, BadInput.class);
    if (ours.isPresent()) {
      return ours.get();
    } else if (submitter.jobs().isEmpty()
        && error.getCause() instanceof IllegalArgumentException rejected) {
      return new BadInput(
          "%s did not start: %s.".formatted(program.name(), Failure.lineOf(rejected)), error);
    }
    return new Failure(
        "The main method of %s failed: %s.".formatted(program.mainClass(), Failure.rootOf(error)),
        error);
  }

  private static void onOwnThread(Runnable work) {
    Thread thread = new Thread(work, "millrace-program");
    thread.setDaemon(true);
    thread.start();
  }
}
