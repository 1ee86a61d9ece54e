package io.millrace.scale.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.job.Checkpoints;
import io.millrace.scale.Goal;
import io.millrace.scale.Notice;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.policy.Policies;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PreflightTest {
  private static final Orders ORDERS =
      new Orders(
          Goal.KEEP_UP,
          Policies.all().get(0),
          Mode.APPLY,
          List.of(),
          List.of(),
          Optional.empty(),
          new SlotPool());

  private final Scenario scenario = new Scenario();

  @Test
  void nothingStandsInTheWayOfAHealthyJob() {
    assertThat(after(10)).isEmpty();
  }

  @Test
  void itNamesWhatTheLoopLeavesAJobAloneFor() {
    scenario.job.adaptive = false;
    scenario.job.autoscaled = true;
    scenario.job.checkpoints = Checkpoints.OFF;

    assertThat(after(30))
        .hasSize(3)
        .allSatisfy(
            it -> {
              assertThat(it.effect()).isEqualTo(Obstacle.Effect.BLOCKS_RESCALING);
              assertThat(scenario.log.said(Notice.Topic.LEFT_ALONE))
                  .contains(it.problem(), it.remedy());
            });
  }

  @Test
  void anOldCheckpointATightMaximumAndMillracesOwnPinsOnlyHinder() {
    scenario.apply = false;
    scenario.job.fixed = Optional.empty();
    scenario.job.checkpointsComplete = false;
    scenario.work.at(100);

    assertThat(after(300))
        .allMatch(it -> it.effect() == Obstacle.Effect.HINDERS)
        .extracting(Obstacle::problem)
        .satisfiesExactly(
            it -> assertThat(it).contains("last checkpoint is 5 min old"),
            it -> assertThat(it).contains("work (100 of 128)"),
            it -> assertThat(it).contains("source (first seen at parallelism 1)"));
  }

  private List<Obstacle> after(int seconds) {
    return Preflight.of(scenario.run(500, seconds).job.snapshot(), ORDERS, Optional.empty());
  }
}
