package io.millrace.scale.guard;

import static io.millrace.scale.loop.Decision.Kind.RESCALE;
import static io.millrace.scale.loop.Decision.Kind.UNDO;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Edge;
import io.millrace.job.Parallelism;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Proposal;
import io.millrace.scale.loop.Decision;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GuardsTest {
  private final Scenario scenario = new Scenario();

  @Property(tries = 30, seed = "3")
  void noPolicyGetsPastPinsForwardEdgesPartitionsSlotsOrBudget(@ForAll long seed) {
    Random random = new Random(seed);
    Scenario wild = new Scenario(Edge.Kind.FORWARD);
    wild.source.at(2).partitions = 7;
    wild.work.at(2);
    Stage pinned = wild.job.stage("pinned", 1e5).after(wild.work, Edge.Kind.HASH).at(3);
    wild.job.stage("sink", 700).after(pinned, Edge.Kind.REBALANCE).at(2).slotGroup = "other";
    wild.pin = List.of("pinned");
    wild.maxSlots = OptionalInt.of(12);
    wild.rescalesPerDay = 6;
    wild.policy =
        () ->
            situation ->
                Optional.of(
                    new Proposal(
                        Parallelism.of(situation.graph(), id -> random.nextInt(30)), "whim"));

    wild.run(1000, 3600);

    assertThat(wild.log.kinds()).filteredOn(RESCALE::equals).hasSizeBetween(1, 6);
    for (Decision decision : wild.log.decisions) {
      Parallelism to = decision.to();
      assertThat(to.get(wild.source.id())).isEqualTo(to.get(wild.work.id())).isBetween(1, 7);
      assertThat(to.get(pinned.id())).isEqualTo(3);
      assertThat(decision.slotsTo()).isLessThanOrEqualTo(12);
    }
  }

  @Test
  void anEmptyBudgetHoldsTheJobUntilItHasRefilled() {
    scenario.rescalesPerDay = 1;
    scenario.run(1500, 300).run(9000, 3600);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.log.said(Topic.BUDGET)).contains("1 rescale a day");

    scenario.restartMillrace();
    scenario.run(3600);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);

    scenario.pollSeconds = 60;
    scenario.run(23 * 3600);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE, RESCALE);
  }

  @Test
  void theLastRescaleOfABudgetIsKeptForGrowing() {
    scenario.rescalesPerDay = 1;
    scenario.work.at(8);

    scenario.run(1500, 3600);

    assertThat(scenario.log.decisions).isEmpty();
  }

  @Test
  void anUndoIsChargedToTheBudgetAndNeverBlockedByIt() {
    scenario.rescalesPerDay = 1;
    scenario.work.externalCap = 900;

    scenario.run(3000, 600);

    assertThat(scenario.log.kinds()).containsExactly(RESCALE, UNDO);
    assertThat(scenario.log.recall().orElseThrow().budget().rescales()).isBetween(-1.0, -0.9);
  }

  @Test
  void aScaleDownThatLeavesTheJobTooSmallIsUndoneAndNotRepeated() {
    scenario.work.at(8).slowdown = subtasks -> subtasks < 6 ? 3 : 1;

    scenario.run(2500, 6 * 3600);

    assertThat(scenario.log.kinds()).startsWith(RESCALE, UNDO).hasSizeLessThanOrEqualTo(4);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
  }

  @Test
  void aCapThatLiftsIsNoticedAndGrowthResumes() {
    scenario.work.at(2).externalCap = 1200;
    scenario.run(4000, 600);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE, UNDO);

    scenario.work.externalCap = Double.POSITIVE_INFINITY;
    scenario.run(3600);

    assertThat(scenario.job.trueDelay()).isLessThan(1);
  }

  @Test
  void aChangeIsNotJudgedWhileCachesAreColdAndTheirCostIsLearned() {
    scenario.work.at(2);
    scenario.job.warmUpSeconds = 600;

    scenario.run(1500, 100).run(4000, 1800);

    assertThat(scenario.log.kinds()).doesNotContain(UNDO);
    assertThat(scenario.log.recall().orElseThrow().learned().restart().warmUp().toSeconds())
        .isBetween(100L, 300L);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
  }

  @Test
  void aChangeIsNotJudgedWhileItsSlotsAreStillArriving() {
    scenario.job.elastic = true;
    scenario.job.slots = 2;
    scenario.work.at(2);
    scenario.run(6000, 300);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.log.outcomes).isEmpty();
    assertThat(scenario.log.said(Topic.WAITING)).contains("has not rescaled the job yet");

    scenario.job.slots = 100;
    scenario.run(60);
    assertThat(scenario.log.kinds()).doesNotContain(UNDO);
    assertThat(scenario.log.outcomes).isNotEmpty();
  }

  @Test
  void slotsThatNeverArriveAreNotAskedForAgainAndAgain() {
    scenario.job.elastic = true;
    scenario.job.slots = 4;

    scenario.run(9000, 3 * 3600);

    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.log.outcomes.get(0).summary()).startsWith("only 4 of");
  }

  @Test
  void aJobDoesNotCollapseWhenItsInputStops() {
    scenario.work.at(8);
    scenario.run(6800, 600);

    scenario.run(0, 1800);
    scenario.restartMillrace();
    scenario.run(3500);
    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.INPUT_STOPPED)).contains("keeps its slots");

    scenario.run(1800);
    assertThat(scenario.work.parallelism()).isEqualTo(4);
  }

  @Test
  void aJobAboveTheSlotLimitIsBroughtWithinIt() {
    scenario.work.at(8);
    scenario.maxSlots = OptionalInt.of(5);

    scenario.run(6800, 600);

    assertThat(scenario.work.parallelism()).isEqualTo(5);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
  }

  @Test
  void anUndoNeverTakesAJobBackOverTheSlotLimit() {
    scenario.work.at(8).slowdown = subtasks -> subtasks < 8 ? 2 : 1;
    scenario.maxSlots = OptionalInt.of(5);

    scenario.run(4000, 1800);

    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
  }

  @Test
  void anOperatorThatHasSeenNoRecordKeepsItsSubtasks() {
    scenario.work.at(2).selectivity = 0;
    Stage alerts = scenario.job.stage("alerts", 1000).after(scenario.work, Edge.Kind.HASH).at(6);

    scenario.run(1500, 3600);

    assertThat(alerts.parallelism()).isEqualTo(6);
  }
}
