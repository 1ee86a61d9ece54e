package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.flink.FlinkJob;
import io.millrace.flink.TestCluster;
import io.millrace.job.Parallelism;
import io.millrace.kubernetes.ApiServer;
import io.millrace.kubernetes.Namespace;
import io.millrace.kubernetes.Namespace.Item;
import io.millrace.testbed.RecordingProxy;
import io.millrace.workload.Workloads;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.core.execution.JobClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Millrace with the shipped role, before a real API server and real Flink clusters. */
class KubernetesTest {
  private static final String OVERRIDES = "pipeline.jobvertex-parallelism-overrides";

  @TempDir static Path serverFolder;
  @AutoClose static ApiServer server;
  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    server = new ApiServer(serverFolder);
  }

  @Test
  void readAccessIsEnoughToCheckAndAdviseJobsAsTheyComeAndGo() throws Exception {
    Namespace shop = new Namespace(server, "shop");
    try (TestCluster session = new TestCluster(16, Map.of());
        RecordingProxy proxy = new RecordingProxy(session.address());
        RecordingProxy stalled = new RecordingProxy(session.address())) {
      JobID first = submit(session, new JobID(), 300).getJobID();
      JobID second = submit(session, new JobID(), 10).getJobID();
      shop.sessionCluster("shared", "platform", proxy.address());
      Item clicks = shop.sessionJob("clicks", "shop", "shared").settle(first);
      Item views = shop.sessionJob("views", "ads", "shared").settle(second);
      views.edit("spec: {flinkConfiguration: {job.autoscaler.enabled: true}}");
      Path config = configure(shop, "selector: team=shop", "overrides: print");

      JsonNode checked = Invocation.of("check", "--config", config, "--json").json();
      assertThat(checked.at("/jobs").findValuesAsText("name")).containsExactly("clicks");

      Item dead = shop.application("dead", "shop", URI.create("http://127.0.0.1:1"));
      stalled.mood = RecordingProxy.Mood.STALL_IN_BODY;
      Item stuck = shop.application("stuck", "shop", stalled.address());
      try (Launched watch =
          new Launched(folder, "watch", "--config", config.toString(), "--json")) {
        watch.awaitOutput("clicks", "advice ", "To make the advice last", OVERRIDES);
        watch.awaitOutput("check the FlinkDeployment dead@shop");
        views.edit("metadata: {labels: {team: shop}}");
        clicks.delete();
        watch.awaitOutput("Its resource is gone", "views  note    Running on");

        JsonNode summary = watch.terminate().json();
        assertThat(summary.at("/jobs").findValuesAsText("cluster")).containsExactly("shop", "shop");
      }
      dead.delete();
      stuck.delete();
      assertThat(proxy.requests).allMatch(it -> it.startsWith("GET "));
      assertThat(Invocation.of("check", "--config", config, "--job", "views").out())
          .contains("job.autoscaler.scaling.enabled: false");
    }
  }

  @Test
  void aRescaleOutlastsARedeploymentAndIsRecordedPausedAndRestored() throws Exception {
    Namespace namespace = new Namespace(server, "ledger");
    namespace.allowRecording();
    Path config = configure(namespace, "overrides: record");
    JobID id = new JobID();
    Parallelism original;
    Parallelism learned;

    try (Launched watch = new Launched(folder, "watch", "--apply", "--config", config.toString())) {
      Item orders;
      try (TestCluster cluster = new TestCluster(16, Map.of())) {
        FlinkJob job = cluster.engineOf(submit(cluster, id, 300));
        original = parallelismOf(job);
        // The operator has yet to carry out this spec, so nothing may be added to it.
        orders = namespace.application("orders", "a", cluster.address());
        watch.awaitOutput("orders  up ", "orders  result ");
        brake("pause", config);
        learned = parallelismOf(job);
        assertThat(learned).isNotEqualTo(original);
      }

      // With high availability, a job keeps its id through a redeployment.
      try (TestCluster cluster = new TestCluster(16, Map.of())) {
        FlinkJob job = cluster.engineOf(submit(cluster, id, 300));
        orders.edit(portOf(cluster.address())).settle(id);
        long generation = orders.generation();
        watch.awaitOutput("advice  2 -> ", "a redeployment has reset");
        assertThat(parallelismOf(job)).as("while paused").isEqualTo(original);
        assertThat(orders.generation()).as("while paused").isEqualTo(generation);
        assertThat(orders.setting(OVERRIDES)).isNull();

        brake("resume", config);
        TestCluster.snapshotOf(job, it -> it.parallelism().equals(learned));
        watch.awaitOutput("The FlinkDeployment now holds");
        brake("pause", config);
        assertThat(orders.setting(OVERRIDES)).matches("\\p{XDigit}{32}:([3-9]|1\\d).*");
        orders.settle(id);
        assertThat(watch.terminate().err()).doesNotContain("someone else");

        brake("restore", config);
        assertThat(parallelismOf(job)).isEqualTo(original);
        assertThat(orders.setting(OVERRIDES).split(",")).allMatch(it -> it.endsWith(":2"));
      }
    }
  }

  private Path configure(Namespace namespace, String... keys) throws IOException {
    String file =
        """
        store: fleet.db
        defaults: {slo: 2s}
        kubernetes:
          kubeconfig: %s
          rest-address: "%s"
          %s
        """;
    return Files.writeString(
        folder.resolve("millrace.yaml"),
        file.formatted(namespace.kubeconfig(), Namespace.REST_ADDRESS, String.join("\n  ", keys)));
  }

  private static void brake(String command, Path config) {
    Invocation done = Invocation.of(command, "--config", config);
    assertThat(done.status()).as(done.err()).isZero();
  }

  private static String portOf(URI address) {
    return "spec: {flinkConfiguration: {rest.port: '%d'}}".formatted(address.getPort());
  }

  private static Parallelism parallelismOf(FlinkJob job) {
    return TestCluster.snapshotOf(job, it -> true).requested();
  }

  /** At 300 records a second, the job is too small for its load. */
  private static JobClient submit(TestCluster cluster, JobID id, int rate) throws Exception {
    return cluster.submit(
        "demo",
        env -> {
          env.configure(
              new Configuration()
                  .set(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID, id.toHexString()));
          Workloads.define(env, "demo", "--rate", String.valueOf(rate), "--lookup-time", "10ms");
        });
  }
}
