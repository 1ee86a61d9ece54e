package io.millrace.web;

import static io.millrace.Programs.assertSucceeds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.Programs;
import io.millrace.job.JobKey;
import io.millrace.scale.Notice;
import io.millrace.watch.Pulse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
  private static final JobKey ORDERS = new JobKey("http://flink:8081", "orders");
  private static final String OF_ORDERS =
      "{flink_cluster=\"http://flink:8081\",flink_job=\"orders\"}";
  private static final Path ALERTS = Path.of("../deploy/alerts.yaml");

  private static Site site;

  @BeforeAll
  static void record(@TempDir Path folder) {
    site = new Site(folder);
    site.addFleet();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @BeforeEach
  void beat() {
    site.now = Recorded.END;
    site.pulse.beat(ORDERS, Pulse.State.RUNNING);
  }

  @Test
  void theMetricsTellHowEachJobStands() throws Exception {
    assertThat(site.get("/metrics").body().lines())
        .contains(
            "millrace_job_late" + OF_ORDERS + " 0.0",
            "millrace_job_late" + OF_ORDERS.replace("orders", "clicks") + " 1.0",
            "millrace_job_slots" + OF_ORDERS.replace("orders", "payments") + " 12.0",
            "millrace_job_objective_seconds" + OF_ORDERS + " 30.0",
            "millrace_loops{state=\"running\"} 1.0");
  }

  @Test
  void aJobThatCannotBeSeenIsNeverReportedAsOnTime() throws Exception {
    site.pulse.beat(ORDERS, Pulse.State.UNREACHABLE);
    assertThat(site.get("/metrics").body())
        .doesNotContain("millrace_job_late" + OF_ORDERS)
        .contains("millrace_job_late{");

    site.now = Recorded.END.plus(Duration.ofHours(1));
    assertThat(site.get("/metrics").body())
        .doesNotContain("millrace_job_late{")
        .contains("last_seen_timestamp_seconds" + OF_ORDERS);
  }

  @Test
  void samplesFromAClockThatJumpedAheadDoNotHideThePresent(@TempDir Path folder) throws Exception {
    try (Site jumped = new Site(folder)) {
      Recorded ahead = Recorded.chain();
      ahead.end = Recorded.END.plus(Duration.ofHours(1));
      ahead.into(jumped.store, "orders");
      Recorded.chain().overloaded().into(jumped.store, "orders");

      assertThat(jumped.get("/metrics").body()).contains("millrace_job_late" + OF_ORDERS + " 1.0");
    }
  }

  @Test
  void healthFailsOnlyForALoopThatHasStalledAndNamesNoJob() throws Exception {
    assertThat(site.get("/health").json().path("status").asText()).isEqualTo("ok");

    site.pulse.beat(ORDERS, Pulse.State.FAILING);
    assertThat(site.get("/health").json().path("status").asText()).isEqualTo("degraded");

    site.nanos.addAndGet(Pulse.STALLED_AFTER.plusSeconds(1).toNanos());
    Reply stalled = site.get("/health");
    assertThat(stalled.status()).isEqualTo(503);
    assertThat(stalled.body()).contains("\"stalled\":1").doesNotContain("orders", "flink");

    site.pulse.beat(ORDERS, Pulse.State.ENDED);
    assertThat(site.get("/health").status()).isEqualTo(200);
  }

  @Test
  void prometheusAcceptsTheMetricsWithAnyJobName(@TempDir Path folder) throws Exception {
    Path metrics = Files.writeString(folder.resolve("metrics"), site.get("/metrics").body());

    assertThat(metrics).content(UTF_8).contains("onerror");
    assertSucceeds(promtool("check", "metrics").redirectInput(metrics.toFile()));
  }

  @Test
  void theExampleAlertsFireWhenTheyShould() throws Exception {
    assertSucceeds(promtool("test", "rules", "../deploy/alerts-test.yaml"));
  }

  @Test
  void theExampleAlertsAskOnlyForWhatIsServed() throws Exception {
    String rules = Files.readString(ALERTS);
    String served = site.get("/metrics").body();

    assertThat(matches("(millrace_\\w+)", rules))
        .isNotEmpty()
        .allSatisfy(it -> assertThat(served).contains(it + "{"));
    assertThat(matches("note=~\"(.*)\"", rules).get(0).toUpperCase(Locale.ROOT).split("\\|"))
        .isSubsetOf(Stream.of(Notice.Topic.values()).map(Enum::name).toList());
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(it -> it.group(1)).toList();
  }

  private static ProcessBuilder promtool(String... arguments) {
    return Programs.command("promtool", arguments);
  }
}
