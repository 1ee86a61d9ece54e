package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.flink.TestCluster;
import io.millrace.job.JobKey;
import io.millrace.store.History;
import io.millrace.store.Store;
import io.millrace.testbed.RecordingProxy;
import io.millrace.testbed.RecordingProxy.Mood;
import io.millrace.workload.Workloads;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
  private static final String SECRET = "correct-horse";

  @TempDir Path folder;

  @Test
  void withoutApplyItAdvisesOnlyReadsKeepsNoSecretAndWaitsOutASilence() throws Exception {
    Map<String, String> settings = Map.of("my.login", SECRET, "jobmanager.scheduler", "default");
    try (TestCluster cluster = new TestCluster(8, settings);
        RecordingProxy proxy = new RecordingProxy(cluster.address());
        Launched watch =
            new Launched(
                folder, "watch", proxy.address() + "/#/overview", "--slo", "2s", "--json")) {
      watch.awaitOutput("Nothing is changed without --apply");
      cluster.submit("orders\u001b[2J", WatchTest::overloaded);
      watch.awaitOutput("advice ");
      proxy.mood = Mood.SERVER_ERROR;
      watch.awaitOutput("Millrace waits for it");
      proxy.mood = Mood.FORWARD;
      watch.awaitOutput("answers again");

      Invocation ended = watch.terminate();

      JsonNode job = ended.json().path("jobs").get(0);
      assertThat(job.path("rescales").asInt()).isZero();
      assertThat(job.at("/operators/1/parallelism").asInt()).isEqualTo(2);
      assertThat(job.at("/operators/1/advised").asInt()).isGreaterThan(2);
      assertThat(proxy.requests).allMatch(request -> request.startsWith("GET "));
      assertThat(ended.out() + ended.err()).doesNotContain(SECRET, "\u001b");
      try (Store store = Store.open(folder.resolve("millrace.db").toString())) {
        assertThat(store.history(store.jobs().get(0)).samples().toString()).doesNotContain(SECRET);
      }
      assertThat(Files.readString(folder.resolve("millrace.db"), ISO_8859_1))
          .doesNotContain(SECRET);
    }
  }

  @Test
  void withApplyItRescalesWhatIsSafeAndSaysWhyNotTheRest() throws Exception {
    try (TestCluster cluster = new TestCluster(24, Map.of())) {
      cluster.submit("safe", WatchTest::overloaded);
      cluster.submit("single", env -> overloaded(env.setParallelism(1)));
      cluster.submit(
          "twice",
          env -> overloaded(env.enableCheckpointing(500, CheckpointingMode.AT_LEAST_ONCE)));
      cluster.submit("never", env -> overloaded(env).getCheckpointConfig().disableCheckpointing());
      String url = cluster.address().toString();
      Invocation.of("watch", url, "--job", "sfae")
          .assertRefused(2, "no job 'sfae'", "safe, single");
      Invocation.of("watch", url, "--unpin", "lokup").assertRefused(2, "no operator 'lokup'");

      try (Launched watch =
          new Launched(folder, "watch", url, "--apply", "--slo", "2s", "--json")) {
        watch.awaitOutput(
            "safe  result", "Unpinning would raise", "are at-least-once", "takes no checkpoints");

        for (JsonNode job : watch.terminate().json().path("jobs")) {
          assertThat(job.path("rescales").asInt() > 0)
              .isEqualTo(job.path("name").asText().equals("safe"));
        }
      }
    }
  }

  @Test
  void historyFollowsARedeploymentAndSomeoneElsesChangeIsNoticed() throws Exception {
    try (TestCluster cluster = new TestCluster(8, Map.of());
        Launched watch =
            new Launched(
                folder,
                "watch",
                cluster.address().toString(),
                "--apply",
                "--rescales-per-day",
                "0")) {
      JobClient first =
          cluster.submit("orders", env -> Workloads.define(env, "demo", "--rate", "100"));
      watch.awaitOutput("Running on");
      TestCluster.rescale(cluster.engineOf(first), 5);
      watch.awaitOutput("someone else changed the job");
      first.cancel().join();
      watch.awaitOutput("has ended");
      cluster.submit("orders", env -> Workloads.define(env, "demo", "--rate", "100"));

      try (Store store = Store.open(folder.resolve("millrace.db").toString())) {
        JobKey key = new JobKey(cluster.address().toString(), "orders");
        eventually().until(() -> deployments(store.history(key)).size() == 2);
        assertThat(store.jobs()).containsExactly(key);
      }
      assertThat(watch.terminate().out()).containsOnlyOnce("orders: 0 rescales");
    }
  }

  @Test
  void aJobUnderApachesAutoscalerOrTheDefaultSchedulerIsLeftAlone() throws Exception {
    Map<String, String> settings =
        Map.of("job.autoscaler.enabled", "true", "jobmanager.scheduler", "default");
    try (TestCluster cluster = new TestCluster(8, settings);
        Launched watch =
            new Launched(folder, "watch", cluster.address().toString(), "--apply", "--json")) {
      cluster.submit("orders", WatchTest::overloaded);
      watch.awaitOutput(
          "Apache's autoscaler acts on it", "does not use the adaptive scheduler", "advice ");

      assertThat(watch.terminate().json().at("/jobs/0/rescales").asInt()).isZero();
    }
  }

  /** Two lookup subtasks handle 200 records a second. */
  private static StreamExecutionEnvironment overloaded(StreamExecutionEnvironment env) {
    Workloads.define(env, "demo", "--rate", "300", "--lookup-time", "10ms");
    return env;
  }

  private static Set<String> deployments(History history) {
    return history.samples().stream()
        .map(it -> it.snapshot().deployment().id())
        .collect(Collectors.toSet());
  }
}
