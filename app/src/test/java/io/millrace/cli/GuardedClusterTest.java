package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.flink.TestCluster;
import io.millrace.job.JobKey;
import io.millrace.store.Store;
import io.millrace.testbed.RecordingProxy;
import io.millrace.workload.Workloads;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.execution.JobClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} and {@code watch} on a cluster behind TLS, a path prefix and authentication. */
class GuardedClusterTest {
  private static final String BEARER = "Bearer first-t0ken";
  private static final String BASIC =
      "Basic " + Base64.getEncoder().encodeToString("ops:pä55 word".getBytes(UTF_8));

  @TempDir static Path folder;
  private static SSLContext tls;
  private static TestCluster cluster;

  @BeforeAll
  static void startTwoJobs() throws Exception {
    tls = TlsProxy.certify(folder);
    cluster =
        new TestCluster(
            8, Map.of("jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling", "45s"));
    JobClient safe = cluster.submit("safe", env -> Workloads.define(env, "demo", "--rate", "50"));
    cluster.submit(
        "twice",
        env ->
            Workloads.define(
                env.enableCheckpointing(500, CheckpointingMode.AT_LEAST_ONCE),
                "demo",
                "--rate",
                "50"));
    TestCluster.snapshotOf(cluster.engineOf(safe), it -> it.checkpoints().latest().isPresent());
  }

  @AfterAll
  static void stopTheCluster() {
    cluster.close();
  }

  @BeforeEach
  void writeTheSecrets() throws IOException {
    Files.writeString(folder.resolve("token"), "first-t0ken\n");
    Files.writeString(folder.resolve("password"), "pä55 word");
  }

  @Test
  void checkNamesEachJobsObstaclesAndEachClusterSeesOnlyItsOwnCredentials() throws Exception {
    try (TlsProxy one = new TlsProxy(cluster.address(), tls, BEARER);
        TlsProxy two = new TlsProxy(cluster.address(), tls, BASIC)) {
      String file =
          """
          clusters:
            - {url: "%s/", ca-file: ca.pem, token-file: token}
            - {url: "%s", ca-file: ca.pem, user: ops, password-file: password}
          jobs:
            safe@%<s: {mode: advise}
          """;
      Path config =
          Files.writeString(folder.resolve("two.yaml"), file.formatted(one.url(), two.url()));

      JsonNode jobs =
          Invocation.of(
                  "check",
                  "--config",
                  config,
                  "--store",
                  Files.createFile(folder.resolve("new.db")),
                  "--json")
              .json()
              .path("jobs");

      assertThat(jobs.findValuesAsText("canAdvise")).containsOnly("true");
      assertThat(jobs.findValuesAsText("canRescale"))
          .containsExactly("true", "false", "false", "false");
      assertThat(jobs.get(0).findValuesAsText("subject"))
          .containsExactly("high-availability", "cooldown");
      assertThat(jobs.at("/1/findings/0/remedy").asText())
          .isEqualTo("set execution.checkpointing.mode: EXACTLY_ONCE");
      assertThat(jobs.at("/2/findings/0/remedy").asText()).isEqualTo("set mode: apply");
      assertThat(one.authorizations).containsExactly(BEARER);
      assertThat(two.authorizations).containsExactly(BASIC);
    }
  }

  @Test
  void aClusterThatIsNotTrustedGetsNoTokenAndARedirectIsNotFollowed() throws Exception {
    try (TlsProxy proxy = new TlsProxy(cluster.address(), tls, "Bearer another");
        TlsProxy elsewhere = new TlsProxy(cluster.address(), tls, BEARER)) {
      String token = "--token-file=" + folder.resolve("token");
      String ca = "--ca-file=" + folder.resolve("ca.pem");

      Invocation.of("check", proxy.url(), token).assertRefused(2, "not trusted", "--ca-file");
      Invocation.of("check", proxy.url().replace("127.0.0.1", "localhost"), token, ca)
          .assertRefused(2, "not trusted");
      Invocation.of("check", proxy.url(), "--ca-file", folder.resolve("token"))
          .assertRefused(2, "cannot be read as certificates");
      assertThat(proxy.authorizations).isEmpty();

      Invocation refused = Invocation.of("check", proxy.url(), token, ca, "--verbose");
      assertThat(refused.err()).contains("refuses access", "--token-file").doesNotContain("t0ken");
      proxy.redirect = URI.create(elsewhere.url() + "/config");
      Invocation.of("check", proxy.url(), token, ca).assertRefused(2, "307");
      assertThat(elsewhere.authorizations).isEmpty();
    }
  }

  @Test
  void watchTakesUpANewTokenAndNewClustersAndIsNotKeptWaitingByAClusterThatStalls()
      throws Exception {
    try (TlsProxy proxy = new TlsProxy(cluster.address(), tls, BEARER);
        RecordingProxy stalled = new RecordingProxy(cluster.address())) {
      stalled.mood = RecordingProxy.Mood.STALL_IN_BODY;
      String file =
          """
          clusters:
            - url: %s
            - {url: "%s", ca-file: ca.pem, token-file: token}
          """;
      Files.writeString(
          folder.resolve("watch.yaml"), file.formatted(stalled.address(), proxy.url()));

      try (Launched watch =
          new Launched(folder, "watch", "--config", "watch.yaml", "--job", "saf*")) {
        watch.awaitOutput("Running on");
        Files.writeString(folder.resolve("token"), "second-t0ken");
        eventually().until(() -> proxy.authorizations.contains("Bearer second-t0ken"));

        Files.writeString(
            folder.resolve("watch.yaml"), "clusters: {url: '" + cluster.address() + "'}");
        try (Store store = Store.openToRead(folder.resolve("millrace.db").toString())) {
          eventually()
              .until(() -> store.jobs().contains(new JobKey(cluster.address().toString(), "safe")));
          assertThat(store.controls().of(new JobKey(proxy.url(), "safe")).orElseThrow().holder())
              .isEmpty();
        }

        Invocation ended = watch.terminate();
        assertThat(ended.status()).isZero();
        assertThat(ended.out()).contains("safe: 0 rescales").doesNotContain("twice");
        assertThat(ended.err().substring(0, ended.err().indexOf("Running on")))
            .doesNotContain("does not answer");
        assertThat(ended.err() + Files.readString(folder.resolve("millrace.db"), ISO_8859_1))
            .doesNotContain("t0ken");
      }
    }
  }
}
