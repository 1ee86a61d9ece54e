package io.millrace.flink;

import static io.millrace.Patience.eventually;
import static io.millrace.flink.TestCluster.snapshotOf;
import static java.io.File.pathSeparator;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.Jvms;
import io.millrace.job.Interval;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Snapshot;
import io.millrace.workload.Workloads;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** The Flink versions that Millrace is not built with, each in a JVM of its own. */
class OtherVersionsTest {
  @ParameterizedTest
  @CsvSource({
    "1.20, POST checkpoints, PUT resource-requirements",
    "2.3, PUT resource-requirements, POST checkpoints"
  })
  void aJobIsObservedAndRescaledFromAFreshCheckpoint(String version, String first, String second)
      throws Exception {
    int port = freePort();
    Process flink =
        Jvms.on(classPath(version), Job.class, String.valueOf(port))
            .redirectErrorStream(true)
            .redirectOutput(Path.of("target", "flink-" + version + ".log").toFile())
            .start();
    try (RecordingProxy proxy = new RecordingProxy(URI.create("http://127.0.0.1:" + port))) {
      FlinkCluster cluster = new FlinkCluster(proxy.address(), Duration.ofSeconds(30));
      String id =
          eventually()
              .until(() -> cluster.jobs().orElse(List.of()), jobs -> !jobs.isEmpty())
              .get(0)
              .id();
      assertThat(cluster.rest().getNow("/config").path("flink-version").asText())
          .startsWith(version);
      FlinkJob job = cluster.job(id, Optional.empty());

      Snapshot rescaled = TestCluster.rescale(job, 3);

      OperatorId orders = rescaled.graph().find("orders").get(0).id();
      OperatorId lookup = rescaled.graph().find("lookup").get(0).id();
      Snapshot later =
          snapshotOf(
              job,
              it ->
                  Interval.between(rescaled, it)
                      .filter(rates -> rates.of(lookup).in() > 0)
                      .isPresent());
      OperatorSample source = later.operator(orders);
      assertThat(source.partitions()).isPositive();
      assertThat(source.subtasks())
          .allMatch(reader -> reader.backlog() >= 0 && reader.busyMillis() >= 0);
      assertThat(source.jvm().gcMillis()).isNotNegative();
      assertThat(later.deployment().lastPause()).isPresent();
      assertThat(later.parallelism().slots(later.graph())).isEqualTo(3);
      assertThat(proxy.requests)
          .filteredOn(request -> !request.startsWith("GET"))
          .map(request -> request.replace("/jobs/" + id + "/", ""))
          .startsWith(first, second);
    } finally {
      flink.destroyForcibly().waitFor();
    }
  }

  private static String classPath(String version) throws Exception {
    StringJoiner path = new StringJoiner(pathSeparator);
    path.add(Files.readString(Path.of("flink-versions", version, "target", "classpath.txt")));
    for (Class<?> needed : List.of(Job.class, Workloads.class, CommandLine.class)) {
      path.add(
          Path.of(needed.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    return path.toString();
  }

  private static int freePort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Runs the demo workload on whichever Flink is on the class path. */
  public static final class Job {
    public static void main(String[] args) throws Exception {
      Configuration config =
          Configuration.fromMap(
              Map.of(
                  "rest.bind-address", "127.0.0.1",
                  "rest.bind-port", args[0],
                  "jobmanager.bind-host", "127.0.0.1",
                  "taskmanager.numberOfTaskSlots", "4",
                  "jobmanager.scheduler", "adaptive",
                  "jobmanager.adaptive-scheduler.scaling-interval.min", "0s",
                  "metrics.fetcher.update-interval", "300ms",
                  "web.refresh-interval", "300ms",
                  "execution.checkpointing.interval", "2s",
                  "parallelism.default", "2"));
      StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(config);
      Workloads.define(job, "demo", "--rate", "200");
      job.execute("demo");
    }
  }
}
