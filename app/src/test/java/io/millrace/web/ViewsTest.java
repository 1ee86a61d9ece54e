package io.millrace.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.Units;
import io.millrace.scale.loop.Summary;
import io.millrace.web.view.Cost;
import io.millrace.web.view.JobRow;
import io.millrace.web.view.Overview;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest {
  private static final Duration DAY = Duration.ofDays(1);

  private static Site site;
  private static Summary orders;

  @BeforeAll
  static void record(@TempDir Path folder) {
    site = new Site(folder);
    orders = site.addFleet();
    Recorded twice = Recorded.chain();
    twice.cluster = "http://old:8081";
    twice.length = Duration.ofMinutes(5);
    for (int hoursAgo : List.of(5, 3)) {
      twice.end = Recorded.END.minus(Duration.ofHours(hoursAgo));
      twice.into(site.store, "retired");
    }
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void aJobsCostIsThatOfTheRunsOwnSummary() {
    Cost cost = site.views.overview(DAY).jobs().get(0).cost();
    double forPeak = orders.slotsForPeak().orElseThrow() * Units.seconds(orders.watched()) / 3600;

    assertThat(cost.rescales()).isPositive().isEqualTo(orders.rescales());
    assertThat(cost.slotHours()).isCloseTo(orders.slotHours(), within(1e-6));
    assertThat(cost.saved()).isPositive().isCloseTo(forPeak - orders.slotHours(), within(1e-6));
    assertThat(cost.onOffer()).isZero();
  }

  @Test
  void onlyAJobThatIsTooLargeHasSlotsOnOffer() {
    List<JobRow> jobs = site.views.overview(DAY).jobs();

    // It holds 12 slots for half an hour, and its peak of 4,500/s needs 6.
    assertThat(jobs.get(1).cost().onOffer()).isCloseTo(3, within(0.1));
    assertThat(jobs.get(1).cost().saved()).isZero();
    assertThat(jobs.get(2).cost().onOffer() + jobs.get(2).cost().saved()).isZero();
  }

  @Test
  void theFleetCountsEachClusterOnceAndNoJobThatIsGone() {
    Overview overview = site.views.overview(DAY);

    assertThat(overview.jobs())
        .map(it -> it.status().name())
        .containsExactly("MET", "MET", "LATE", "MET", "GONE");
    assertThat(overview.fleet().jobs()).isEqualTo(4);
    assertThat(overview.fleet().taskManagers()).isEqualTo(1);
    assertThat(overview.fleet().slots())
        .isEqualTo(overview.jobs().stream().limit(4).mapToInt(JobRow::slots).sum());
  }

  @Test
  void aRangeLeavesOutWhatCameBeforeIt() throws Exception {
    JsonNode at = site.get("/api/jobs/1?range=15m").json().at("/course/at");

    assertThat(at.get(0).asLong()).isEqualTo(Recorded.END.getEpochSecond() - 900);
    assertThat(site.views.overview(Duration.ofHours(1)).jobs().get(4).cost().slotHours()).isZero();
  }

  @Test
  void aTimeInWhichAJobWasNotWatchedIsAGapAndCostsNothing() throws Exception {
    JsonNode page = site.get("/api/jobs/5").json();

    assertThat(page.at("/course/slots")).filteredOn(JsonNode::isNull).hasSize(1);
    assertThat(page.at("/job/cost/watchedSeconds").asDouble()).isBetween(500.0, 600.0);
  }

  @Test
  void eachDecisionStandsBesideItsOwnOutcome() throws Exception {
    JsonNode decisions = site.get("/api/jobs/1").json().path("decisions");

    assertThat(decisions).hasSize(orders.rescales());
    assertThat(decisions)
        .filteredOn(it -> it.hasNonNull("actual"))
        .hasSizeGreaterThan(1)
        .allSatisfy(
            it ->
                assertThat(it.at("/actual/capacity").asDouble())
                    .isCloseTo(it.at("/predicted/capacity").asDouble(), withinPercentage(5)));
  }

  @ParameterizedTest
  @CsvSource({
    "/api/jobs/99,                                 404, no such job",
    "/api/jobs/one,                                404, no such job",
    "/api/overview?range=forever,                  400, 30d",
    "/api/jobs/1/outlook?rate=fast,                400, 2x or 50000",
    "/api/jobs/1/outlook?parallelism=lookup,       400, OPERATOR=N",
    "/api/jobs/1/outlook?parallelism=lookup%3D999, 400, maximum of 128",
    "/api/jobs/1/outlook?parallelism=nothing%3D2,  400, choose from"
  })
  void aBadQuestionGetsItsCauseAsPlainText(String path, int status, String cause) throws Exception {
    Reply reply = site.get(path);

    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.headers()).contains("text/plain", "nosniff");
    assertThat(reply.body()).contains(cause);
  }
}
