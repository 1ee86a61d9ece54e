package io.millrace.flink;

import static io.millrace.testbed.Patience.eventually;

import io.millrace.flink.embedded.EmbeddedFlink;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Observation.Running;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A real cluster to which jobs are submitted over REST, as by someone other than Millrace. */
public final class TestCluster implements AutoCloseable {
  private final EmbeddedFlink flink;

  public TestCluster(int slots, Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.put("metrics.fetcher.update-interval", "300ms");
    flink = EmbeddedFlink.start(slots, all);
  }

  public URI address() {
    return flink.address();
  }

  /** An environment whose jobs run here, at parallelism 2 and with quick checkpoints. */
  public StreamExecutionEnvironment environment() {
    Configuration config = new Configuration();
    config.setString("execution.target", "remote");
    config.setString("rest.address", address().getHost());
    config.setString("rest.port", String.valueOf(address().getPort()));
    return new StreamExecutionEnvironment(config).setParallelism(2).enableCheckpointing(500);
  }

  public JobClient submit(String name, Consumer<StreamExecutionEnvironment> job) throws Exception {
    StreamExecutionEnvironment environment = environment();
    job.accept(environment);
    return environment.executeAsync(name);
  }

  public FlinkJob engineOf(JobClient job) {
    return engineAt(address(), job);
  }

  public static FlinkJob engineAt(URI address, JobClient job) {
    return FlinkCluster.connect(address.toString())
        .job(job.getJobID().toHexString(), Optional.empty());
  }

  /** The first complete snapshot that meets a condition. */
  public static Snapshot snapshotOf(FlinkJob job, Predicate<Snapshot> condition) {
    Predicate<Snapshot> wanted = condition.and(Snapshot::complete);
    Observation seen =
        eventually()
            .until(
                job::observe,
                it -> it instanceof Running running && wanted.test(running.snapshot()));
    return ((Running) seen).snapshot();
  }

  /** Rescales every operator once there is a checkpoint, and waits until that has happened. */
  public static Snapshot rescale(FlinkJob job, int subtasks) throws Exception {
    Snapshot before = snapshotOf(job, it -> it.checkpoints().latest().isPresent());
    Parallelism wanted = Parallelism.of(before.graph(), id -> subtasks);
    job.rescale(wanted);
    return snapshotOf(job, it -> it.parallelism().equals(wanted));
  }

  @Override
  public void close() {
    flink.close();
  }
}
