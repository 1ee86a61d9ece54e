package io.millrace.scale.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.scale.Notice;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BrakesTest {
  private final Scenario scenario = new Scenario();

  @Test
  void newOrdersTakeEffectInARunningPilot() {
    scenario.apply = false;
    scenario.run(3000, 120);
    scenario.apply = true;
    scenario.pin = List.of("work");
    scenario.run(120);
    assertThat(scenario.job.slotsHeld()).isEqualTo(1);

    scenario.pin = List.of();
    scenario.run(30);

    assertThat(scenario.job.slotsHeld()).isGreaterThan(3);
  }

  @Test
  void aJobWaitsForItsTurnWithNothingOnRecord() {
    scenario.job.obstacleToTurn = Optional.of("Two others are rescaling.");
    scenario.run(3000, 120);
    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Notice.Topic.HELD_BACK)).isEqualTo("Two others are rescaling.");

    scenario.job.obstacleToTurn = Optional.empty();
    scenario.run(5);
    assertThat(scenario.pilot().awaitsRescale()).isTrue();
    scenario.run(10);
    assertThat(scenario.pilot().awaitsRescale()).isFalse();
  }

  @Test
  void restoreGivesBackTheFirstParallelismAfterManyRescalesAndARestart() {
    scenario.work.at(2);
    scenario.run(3000, 600).run(9000, 600).restartMillrace();
    assertThat(scenario.log.decisions).hasSizeGreaterThan(1);

    restore();

    assertThat(scenario.job.slotsHeld()).isEqualTo(2);
    assertThat(scenario.log.kinds())
        .endsWith(Decision.Kind.UNDO)
        .containsOnlyOnce(Decision.Kind.UNDO);
  }

  @Test
  void aRedeploymentAtAnotherParallelismIsWhatRestoreGoesBackTo() {
    scenario.run(3000, 600);
    scenario.job.deployment = "second";
    scenario.job.request(scenario.work, 12);
    scenario.run(3000, 1800);
    assertThat(scenario.job.slotsHeld()).isLessThan(12);

    restore();

    assertThat(scenario.job.slotsHeld()).isEqualTo(12);
  }

  @Test
  void aRedeploymentThatStartsWhereMillraceLeftOffKeepsTheFirstParallelism() {
    scenario.run(3000, 600);
    scenario.job.deployment = "second";

    restore();

    assertThat(scenario.job.slotsHeld()).isEqualTo(1);
  }

  @Test
  void aDecisionThatWasWrittenDownButNeverAskedForIsNotWaitedFor() {
    while (scenario.log.decisions.isEmpty()) {
      scenario.run(3000, 5);
    }
    scenario.job.request(scenario.work, 1);
    scenario.killMillrace();

    scenario.run(30);

    assertThat(scenario.log.outcomes.get(0).summary()).contains("before it had asked");
    assertThat(scenario.job.slotsHeld()).isGreaterThan(3);
  }

  private void restore() {
    scenario.apply = false;
    scenario.rescalesPerDay = 0;
    assertThat(scenario.run(5).pilot().restore(scenario.job.snapshot())).isFalse();
    assertThat(scenario.run(5).pilot().restore(scenario.job.snapshot())).isTrue();
    scenario.log.decisions.removeIf(it -> it.kind() == Decision.Kind.ADVICE);
  }
}
