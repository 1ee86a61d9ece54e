package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.flink.FlinkJob;
import io.millrace.flink.TestCluster;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.store.Store;
import io.millrace.testbed.RecordingProxy;
import io.millrace.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fleet's first day, on one job that is too small for its load. */
class BrakeCommandsTest {
  @TempDir Path folder;

  @Test
  void editsBrakesAndASecondMillraceTakeEffectWhileItRuns() throws Exception {
    try (TestCluster cluster = new TestCluster(16, Map.of());
        RecordingProxy proxy = new RecordingProxy(cluster.address())) {
      FlinkJob job =
          cluster.engineOf(
              cluster.submit(
                  "orders",
                  env -> Workloads.define(env, "demo", "--rate", "300", "--lookup-time", "10ms")));
      Parallelism first = TestCluster.snapshotOf(job, it -> true).parallelism();
      String[] watch = {
        "watch", proxy.address().toString(), "--apply", "--config", "millrace.yaml"
      };
      setMode("advise");

      try (Launched one = new Launched(folder, watch)) {
        one.awaitOutput("advice ");
        setMode("aply");
        one.awaitOutput("millrace.yaml, line 4", "The old settings stay");
        assertThat(brake("pause")).isEqualTo("paused");
        setMode("apply");
        one.awaitOutput("are in effect", "Now in mode apply: orders@", "is paused");

        try (Launched two = new Launched(folder, watch)) {
          two.awaitOutput("stands by");
          assertThat(proxy.requests).allMatch(it -> it.startsWith("GET "));
          assertThat(brake("resume", "--job", "ord*")).isEqualTo("apply");
          eventually().until(() -> rescales(proxy) > 0);
          assertThat(brake("pause")).isEqualTo("paused");
          Snapshot paused = TestCluster.snapshotOf(job, it -> true);
          assertThat(paused.parallelism()).isEqualTo(paused.requested()).isNotEqualTo(first);

          one.kill();
          two.awaitOutput("Running on");
          assertThat(brake("restore")).isEqualTo("restored");
          long rescales = rescales(proxy);
          two.awaitOutput("undo ", "advice  2 -> ");
          assertThat(TestCluster.snapshotOf(job, it -> true).requested()).isEqualTo(first);
          assertThat(rescales(proxy)).isEqualTo(rescales);
          assertThat(two.terminate().status()).isZero();
        }
      }
      try (Store store = Store.openToRead(folder.resolve("fleet.db").toString())) {
        assertThat(store.controls().all().get(0).holder()).isEmpty();
      }

      TestCluster.rescale(job, 3);
      assertThat(brake("restore")).as("with no Millrace running").isEqualTo("restored");
      assertThat(TestCluster.snapshotOf(job, it -> true).parallelism()).isEqualTo(first);
      Invocation.of("pause", "--store", folder.resolve("fleet.db"), "--job", "odrers")
          .assertRefused(2, "no job 'odrers'", "orders");
    }
  }

  @Test
  void aBrakeOnAStoreThatIsNotThereIsRefusedAndMakesNone() {
    Invocation.of("pause", "--store", folder.resolve("typo.db"))
        .assertRefused(2, "There is no store");

    assertThat(folder).isEmptyDirectory();
  }

  private void setMode(String mode) throws IOException {
    String file =
        """
        store: fleet.db
        jobs:
          orders:
            mode: %s
            slo: 2s
        """;
    Files.writeString(folder.resolve("millrace.yaml"), file.formatted(mode));
  }

  private String brake(Object... command) throws IOException {
    Stream<Object> common = Stream.of("--store", folder.resolve("fleet.db"), "--json");
    return Invocation.of(Stream.concat(Stream.of(command), common).toArray())
        .json()
        .at("/jobs/0/state")
        .asText();
  }

  private static long rescales(RecordingProxy proxy) {
    return proxy.requests.stream().filter(it -> it.startsWith("PUT ")).count();
  }
}
