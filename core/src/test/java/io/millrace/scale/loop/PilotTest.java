package io.millrace.scale.loop;

import static io.millrace.scale.loop.Decision.Kind.ADVICE;
import static io.millrace.scale.loop.Decision.Kind.RESCALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Edge;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.loop.Outcome.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PilotTest {
  private final Scenario scenario = new Scenario();

  @Test
  void aFourfoldStepTakesOneRescaleForAllOperatorsAndOneMoreToSettle() {
    Stage count = scenario.job.stage("count", 500).after(scenario.work, Edge.Kind.HASH).at(2);
    scenario.work.at(2).selectivity = 0.5;
    scenario.run(1600, 300);

    scenario.run(6400, 60);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.job.trueDelay()).isLessThan(10);

    scenario.run(1800);
    assertThat(scenario.log.decisions).hasSizeLessThanOrEqualTo(2);
    assertThat(scenario.work.parallelism()).isEqualTo(8);
    assertThat(count.parallelism()).isEqualTo(8);
  }

  @Test
  void aStepIsSizedForAtItsFirstWholeIntervalAndADumpIsNotTakenForOne() {
    scenario.job.rate = second -> second < 102 ? 800 : 3200;
    scenario.run(110);
    assertThat(scenario.log.decisions.get(0).reason()).startsWith("3,200/s arrive");

    Scenario dumped = new Scenario();
    dumped.objective = Optional.empty();
    dumped.job.rate = second -> second >= 104 && second < 107 ? 30_000 : 100;
    dumped.run(600);
    assertThat(dumped.log.decisions).allMatch(decision -> decision.slotsTo() < 5);
  }

  @Test
  void aDecisionGivesItsEvidenceAndIsHeldAgainstWhatHappened() {
    scenario.run(800, 100).run(3200, 100);

    Decision decision = scenario.log.decisions.get(0);
    Outcome outcome = scenario.log.outcomes.get(0);
    assertThat(decision.reason()).startsWith("3,200/s arrive, work limits the job to 1,000/s");
    assertThat(outcome.decidedAt()).isEqualTo(decision.at());
    assertThat(outcome.verdict()).isEqualTo(Verdict.HELPED);
    assertThat(outcome.measured().orElseThrow().capacity().perSecond())
        .isCloseTo(decision.expected().orElseThrow().capacity().perSecond(), within(50.0));
  }

  @Test
  void withoutApplyItAdvisesOnceAndChangesNothing() {
    scenario.apply = false;
    scenario.work.at(8);

    scenario.run(1500, 1800);

    assertThat(scenario.log.kinds()).containsExactly(ADVICE);
    assertThat(scenario.summary().advice().orElseThrow().slotsTo()).isEqualTo(2);
    assertThat(scenario.summary().rescales()).isZero();
    assertThat(scenario.work.parallelism()).isEqualTo(8);
  }

  @Test
  void withNoObjectiveTheJobIsSizedToKeepUp() {
    scenario.objective = Optional.empty();

    scenario.run(3300, 900);

    assertThat(scenario.work.parallelism()).isEqualTo(4);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
    assertThat(scenario.summary().lateShare().orElseThrow()).isBetween(0.01, 0.1);
  }

  @Test
  void aTighterObjectiveBuysSlotsToShortenQueues() {
    scenario.work.recordsPerSecond = 10;
    scenario.work.at(5);
    scenario.objective = Optional.of(Duration.ofMillis(450));

    scenario.run(42, 300);

    assertThat(scenario.work.parallelism()).isBetween(7, 8);
    assertThat(scenario.log.decisions.get(0).reason()).contains("misses the objective");
  }

  @Test
  void anObjectiveThatCannotBeMetIsCalledSoAndNotChased() {
    scenario.work.at(2);
    scenario.objective = Optional.of(Duration.ofMillis(20));

    scenario.run(1500, 900);

    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.OBJECTIVE_OUT_OF_REACH))
        .contains("20 ms cannot be met", "buffer-timeout");
  }

  @Test
  void aRisingLoadIsMetBeforeItOverloadsTheJob() {
    scenario.work.at(2);
    scenario.job.rate = second -> 1500 + 10 * second;

    scenario.run(900);

    assertThat(scenario.summary().lateShare()).hasValue(0);
    assertThat(scenario.log.decisions.get(0).reason()).contains("the load is rising");
  }

  @Test
  void aNoisyLoadDoesNotMakeTheJobFlap() {
    Random noise = new Random(7);
    double[] rates = noise.doubles(3000, 3000, 5000).toArray();
    scenario.work.at(5);
    scenario.job.rate = second -> rates[(int) second / 5];

    scenario.run(4 * 3600);

    assertThat(scenario.log.decisions).hasSizeLessThanOrEqualTo(2);
    assertThat(scenario.summary().lateShare()).hasValue(0);
  }

  @Test
  void aClusterThatStopsAnsweringIsWaitedForAndItsSilenceNotCounted() {
    scenario.run(800, 100);
    scenario.job.reachable = false;
    scenario.run(3600);
    scenario.job.reachable = true;
    scenario.run(3200, 100);

    assertThat(scenario.log.said(Topic.ENGINE)).containsOnlyOnce("waits for it");
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.summary().watched()).isLessThan(Duration.ofSeconds(200));
  }

  @Test
  void aRefusedRescaleIsTriedAgainLaterAndCostsNoBudget() {
    scenario.rescalesPerDay = 1;
    scenario.job.refuses = true;
    scenario.run(3200, 200);
    assertThat(scenario.log.outcomes)
        .extracting(Outcome::verdict)
        .hasSize(8)
        .containsOnly(Verdict.NOT_APPLIED);
    List<Decision> attempts = scenario.log.decisions;
    assertThat(Duration.between(attempts.get(0).at(), attempts.get(1).at())).hasSeconds(5);
    assertThat(Duration.between(attempts.get(6).at(), attempts.get(7).at())).hasSeconds(65);

    scenario.job.refuses = false;
    scenario.run(100);
    assertThat(scenario.summary().rescales()).isEqualTo(1);
  }

  @Test
  void theSummaryCountsSlotHoursAndWhatThePeakWouldHaveNeeded() {
    scenario.apply = false;
    scenario.work.at(6);

    scenario.run(1000, 1805).run(3300, 1800);

    assertThat(scenario.summary().slotHours()).isCloseTo(6, within(0.001));
    assertThat(scenario.summary().slotsForPeak()).hasValue(4);
  }

  @Property(tries = 25, seed = "11")
  void fromAnySizeAJobSettlesOnTheFewestSlotsThatLeaveItsHeadroom(
      @ForAll @IntRange(min = 1, max = 40) int start,
      @ForAll @IntRange(min = 100, max = 30_000) int rate) {
    Scenario any = new Scenario();
    any.work.at(start);

    any.run(rate, 3600);

    assertThat(any.job.trueDelay()).isLessThan(1);
    assertThat(any.work.parallelism())
        .isBetween((int) Math.ceil(rate / 1000.0), (int) Math.ceil(1.16 * rate / 1000));
    assertThat(any.log.decisions).hasSizeLessThanOrEqualTo(2);
  }
}
