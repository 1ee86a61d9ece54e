package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.JobKey;
import io.millrace.job.Trace;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.policy.Policies;
import io.millrace.store.History;
import io.millrace.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void writeTrace() throws IOException {
    trace = Files.writeString(folder.resolve("load.csv"), "hour,rate\n0,2\n2,10\n4,2\n");
  }

  @Test
  void theReferenceReplayWritesAScheduleThatAddsUpToItsSlotHours() throws IOException {
    Path schedule = folder.resolve("out.csv");

    JsonNode report =
        reference("--skip", "0d", "--for", "14d", "--schedule", schedule, "--json").json();

    List<String> lines = Files.readAllLines(schedule);
    assertThat(lines).startsWith("second,operator,parallelism", "0,operator,6");
    double slotSeconds = 0;
    int end = 4 * 3600;
    for (int i = lines.size() - 1; i > 0; i--) {
      String[] row = lines.get(i).split(",", -1);
      slotSeconds += (end - Integer.parseInt(row[0])) * Double.parseDouble(row[2]);
      end = Integer.parseInt(row[0]);
    }
    assertThat(report.at("/policies/0/name").asText()).isEqualTo("predictive");
    assertThat(report.at("/policies/0/slotHours").asDouble())
        .isCloseTo(slotSeconds / 3600, within(0.01));
    assertThat(report.at("/policies/0/rescales").asInt()).isEqualTo(lines.size() - 2);
  }

  @Test
  void policiesStandBesideThePeakAndHindsightInSlotsAndMoney() {
    Invocation run =
        reference("--policy", "rate,threshold:upper=0.85", "--price", 2, "--taskmanager-slots", 4);

    assertThat(run.out()).contains("rate ", "threshold:upper=0.85", "hindsight");
    assertThat(run.out()).containsPattern("peak +92.0 .* 48.00"); // 23 slots, on 6 TaskManagers
  }

  @Test
  void nothingChangesInAQuietPeriod() throws IOException {
    JsonNode report = reference("--quiet", "Wed-Thu 0:00-24:00", "--json").json();

    assertThat(report.at("/policies/0/rescales").asInt()).isZero();
  }

  @Test
  void tuningReportsSettingsThatThePolicyOptionTakes() throws IOException {
    JsonNode report = reference("--policy", "threshold", "--tune", "--json").json();

    String found = report.at("/tuning/0/after/name").asText();
    assertThat(found).startsWith("threshold:");
    assertThat(reference("--policy", found, "--json").json().at("/policies/0"))
        .isEqualTo(report.at("/policies/1"));
  }

  @Test
  void aRecordedJobIsReplayedOnItsOwnLoadOrOnATraceAndSeedsItsNextForecast() throws IOException {
    Path file = folder.resolve("millrace.db");
    double slotHours;
    try (Store store = Store.open(file.toString())) {
      History history = store.history(new JobKey("cluster", "orders"));
      slotHours = record(history);
      assertThat(history.pastLoad().orElseThrow().peak().perSecond())
          .isCloseTo(6000, within(100.0));
    }

    JsonNode own = Invocation.of("replay", "--store", file, "--json").json();
    JsonNode other =
        Invocation.of("replay", trace, "--peak", 50_000, "--store", file, "--json").json();

    assertThat(own.at("/baselines/0/name").asText()).isEqualTo("as it ran");
    assertThat(own.at("/baselines/0/slotHours").asDouble() / slotHours).isBetween(0.95, 1.05);
    assertThat(other.at("/baselines/0/latePercent").asDouble()).isGreaterThan(50);
    assertThat(other.at("/policies/0/latePercent").asDouble()).isLessThan(5);
  }

  @ParameterizedTest
  @CsvSource({
    "--skip, 5h, less than one step",
    "--policy, rate:headroom=9, must be from 1.05 to 1.6",
    "--policy, rate:speed=1, it takes headroom=N",
    "--quiet, Someday 09:00-10:00, no day of the week",
    "--quiet, 25:00-26:00, is no period",
    "--price, 0, above 0",
    "--rescales-per-day, -1, must not be negative",
    "--column, load, has no column 'load'"
  })
  void aBadOptionIsRefusedWithItsCause(String option, String value, String cause) {
    reference(option, value).assertRefused(2, cause);
  }

  @Test
  void theTraceIsNeverOverwrittenByTheSchedule() {
    reference("--schedule", trace).assertRefused(2, "another file");

    assertThat(trace).content().startsWith("hour,rate");
  }

  private Invocation reference(Object... more) {
    Stream<Object> usual =
        Stream.of(
            "replay",
            trace,
            "--capacity",
            500,
            "--restart",
            "30s",
            "--slo",
            "60s",
            "--peak",
            10_000);
    return Invocation.of(Stream.concat(usual, Stream.of(more)).toArray());
  }

  /**
   * Records an hour of a simulated job, as {@code watch --apply} would, and gives its slot-hours.
   */
  private static double record(History history) {
    Orders orders =
        new Orders(
            Goal.KEEP_UP,
            Policies.all().get(0),
            Mode.APPLY,
            List.of(),
            List.of(),
            Optional.empty(),
            new SlotPool());
    Trace load = Trace.every(Duration.ofMinutes(25), Instant.EPOCH, 2000, 6000, 2000);
    return new Replay(
            Blueprint.reference(500, Duration.ofSeconds(5)), load, Goal.KEEP_UP, Optional.empty())
        .controlledBy(engine -> new Pilot(engine, history, orders)::step)
        .slotHours();
  }
}
