package io.millrace.scale.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.scale.loop.Decision.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A redeployment starts a job at the parallelism of its code, and not where Millrace left it. */
class ComebackTest {
  private static final String REASON = "a redeployment has reset";

  private final Scenario scenario = new Scenario();

  @ParameterizedTest
  @ValueSource(strings = {"first", "second"})
  void whatWasLearnedIsAppliedAgainWhetherOrNotTheIdStays(String id) {
    scenario.work.at(12);
    int learned = scenario.run(3000, 1800).job.slotsHeld();
    assertThat(learned).isLessThan(12);

    redeploy(id, 12);
    scenario.run(15);

    assertThat(scenario.job.slotsHeld()).isEqualTo(learned);
    assertThat(reasons()).singleElement().asString().startsWith(REASON);
  }

  @Test
  void itWaitsThroughAPauseARestartOfMillraceAndAnotherRedeployment() {
    scenario.work.at(12);
    int learned = scenario.run(3000, 1800).job.slotsHeld();
    scenario.apply = false;
    redeploy("second", 12);
    scenario.run(15).restartMillrace();
    redeploy("third", 12);
    assertThat(scenario.run(5).pilot().applied()).isEmpty();

    scenario.apply = true;

    assertThat(scenario.run(15).job.slotsHeld()).isEqualTo(learned);
  }

  @Test
  void aLoadThatHasOutgrownItKeepsItsSlots() {
    scenario.work.at(12);
    scenario.run(1000, 1800);

    redeploy("second", 12);
    scenario.run(9000, 60);

    assertThat(reasons()).noneMatch(it -> it.startsWith(REASON));
  }

  @Test
  void aParallelismThatTheOwnerHasChangedIsRespected() {
    scenario.work.at(12);
    scenario.run(3000, 1800);

    redeploy("second", 10);

    assertThat(scenario.run(15).job.slotsHeld()).isEqualTo(10);
  }

  @Test
  void aFailoverOfTheJobManagerKeepsThePinsOnSomeoneElsesChange() {
    scenario.run(3000, 600);
    scenario.job.request(scenario.work, 12);
    scenario.run(30);
    assertThat(scenario.log.kinds()).endsWith(Kind.FOREIGN);

    redeploy("first", 12);

    assertThat(scenario.run(1800).job.slotsHeld()).isEqualTo(12);
  }

  @Test
  void aChoiceStandsOnlyOnceItsRescaleIsJudged() {
    assertThat(scenario.run(500, 60).pilot().applied()).isEmpty();
    while (scenario.log.decisions.isEmpty()) {
      scenario.run(3000, 5);
    }
    assertThat(scenario.pilot().applied()).isEmpty();

    Choice choice = scenario.run(600).pilot().applied().orElseThrow();

    assertThat(choice.original().get(scenario.work.id())).isEqualTo(1);
    assertThat(choice.parallelism()).isEqualTo(scenario.job.snapshot().parallelism());
  }

  private void redeploy(String id, int subtasks) {
    scenario.log.decisions.clear();
    scenario.job.deployment = id;
    scenario.job.submitted = scenario.job.submitted.plusSeconds(1);
    scenario.work.at(subtasks);
    scenario.job.restart(1);
  }

  private List<String> reasons() {
    return scenario.log.decisions.stream().map(Decision::reason).toList();
  }
}
