package io.millrace.system;

import static io.millrace.testbed.Built.WORKLOADS_JAR;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import io.millrace.flink.FlinkCluster;
import io.millrace.flink.FlinkJob;
import io.millrace.job.OperatorSample;
import io.millrace.job.SubtaskSample;
import io.millrace.scale.loop.Observation;
import io.millrace.testbed.Audit;
import io.millrace.testbed.Broker;
import io.millrace.testbed.Built;
import io.millrace.testbed.Child;
import io.millrace.testbed.FlinkProcesses;
import io.millrace.testbed.Kafka;
import io.millrace.testbed.Pulsar;
import io.millrace.testbed.SubmittedJob;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.DoublePredicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A workload reads from a real broker while {@code feed} writes to it. */
class BrokersTest {
  private static final int PARTITIONS = 4;

  /** Two subtasks look up only 500 records a second. */
  private static final String RATE = "--rate=600";

  @TempDir(cleanup = ON_SUCCESS)
  static Path folder;

  private static FlinkProcesses flink;

  @BeforeAll
  static void startFlink() throws IOException {
    flink = new FlinkProcesses("2.2", folder, Duration.ofMillis(300));
  }

  @AfterAll
  static void stopFlink() {
    flink.close();
  }

  @Test
  void kafkaFedFromEmbeddedFlinkShowsItsBacklogAndLosesNothing() throws Exception {
    try (Broker kafka = new Kafka(folder.resolve("kafka"))) {
      String topic = kafka.createTopic("orders", PARTITIONS);
      ProcessBuilder command = Built.millrace(folder, "run", "feed", "--", "--to", topic, RATE);
      try (Child feed = new Child(command, folder.resolve("feed.log"))) {
        feed.awaitOutput("Running on");
        assertEachRecordIsCountedOnceThroughRescales(topic, folder.resolve("from-kafka"));
      }
    }
  }

  @Test
  void pulsarFedFromTheClusterShowsItsBacklogAndLosesNothing() throws Exception {
    try (Broker pulsar = new Pulsar(folder.resolve("pulsar"))) {
      String topic = pulsar.createTopic("orders", PARTITIONS);
      SubmittedJob feed = flink.submit(WORKLOADS_JAR, "feed", "--to", topic, RATE);
      feed.awaitRunning();
      assertEachRecordIsCountedOnceThroughRescales(topic, folder.resolve("from-pulsar"));
      feed.cancel();
    }
  }

  private static void assertEachRecordIsCountedOnceThroughRescales(String topic, Path out)
      throws Exception {
    assertThatIOException()
        .isThrownBy(() -> flink.submit(WORKLOADS_JAR, "demo", "--from", topic + "s"))
        .withMessageContaining("has no topic 'orderss'");
    SubmittedJob job =
        flink.submit(WORKLOADS_JAR, "demo", "--from", topic, "--out=" + out, "--count-time=0s");
    FlinkJob engine =
        FlinkCluster.connect(flink.address().toString()).job(job.id(), Optional.empty());

    job.awaitWithoutFailure(() -> backlogIs(engine, records -> records > 500));
    job.awaitWithoutFailure(() -> !Audit.committedLines(out).isEmpty());
    job.rescale(10);
    job.awaitWithoutFailure(() -> backlogIs(engine, records -> records < 100));
    job.rescale(3);

    int beyondTheRescales = Audit.committedLines(out).size() + 2000;
    job.awaitWithoutFailure(() -> Audit.of(out, beyondTheRescales).equals(Audit.CLEAN));
    job.cancel();
  }

  /** As Millrace sees it, which must also have found the partitions. */
  private static boolean backlogIs(FlinkJob engine, DoublePredicate condition) {
    if (!(engine.observe() instanceof Observation.Running running)) {
      return false;
    }
    OperatorSample source =
        running.snapshot().operator(running.snapshot().graph().find("orders").get(0).id());
    return source.partitions() == PARTITIONS
        && condition.test(source.subtasks().stream().mapToDouble(SubtaskSample::backlog).sum());
  }
}
