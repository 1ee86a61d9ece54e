package io.millrace.scale.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.job.Parallelism;
import io.millrace.scale.Bounds;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.loop.Decision;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class BoundsTest {
  private final Scenario scenario = new Scenario();

  @Test
  void noOperatorIsTakenBelowTheMinimumAndNoneIsRaisedToIt() {
    scenario.bounds = new Bounds(5, 1, OptionalInt.empty());
    scenario.work.at(16);

    scenario.run(900, 1800);

    Parallelism parallelism = scenario.job.snapshot().parallelism();
    assertThat(parallelism.get(scenario.work.id())).isEqualTo(5);
    assertThat(parallelism.get(scenario.source.id())).isEqualTo(1);
    assertThat(scenario.log.said(Topic.MINIMUM)).contains("minimum parallelism of 5");
  }

  @Test
  void aLargeScaleDownIsMadeInSteps() {
    scenario.bounds = new Bounds(1, 0.5, OptionalInt.empty());
    scenario.work.at(16);

    scenario.run(1500, 3600);

    assertThat(slots()).containsExactly(8, 4, 2);
  }

  @Test
  void aJobStaysWithinSlotsOfItsOwn() {
    scenario.bounds = new Bounds(1, 1, OptionalInt.of(3));

    scenario.run(9000, 600);

    assertThat(slots()).containsExactly(3);
    assertThat(scenario.log.said(Topic.SLOT_LIMIT)).contains("--max-job-slots allows 3");
  }

  @Test
  void aScaleDownWaitsUntilItFreesATaskManager() {
    onTwoTaskManagersOfEightSlots();

    scenario.run(8500, 1800);
    assertThat(slots()).isEmpty();
    assertThat(scenario.log.said(Topic.FREES_NO_MACHINE)).contains("with 8 to a TaskManager");

    scenario.run(6000, 1800);
    assertThat(slots()).containsExactly(8);
  }

  @Test
  void slotsCountSinglyWhereOtherJobsCanTakeThem() {
    onTwoTaskManagersOfEightSlots();
    scenario.job.shared = true;

    scenario.run(8500, 1800);

    assertThat(slots()).containsExactly(10);
  }

  @Test
  void aLimitIsKeptEvenIfThatFreesNoTaskManager() {
    onTwoTaskManagersOfEightSlots();
    scenario.maxSlots = OptionalInt.of(12);

    scenario.run(8500, 1800);

    assertThat(slots()).containsExactly(12);
  }

  @Test
  void smallStepsAddUpToATaskManager() {
    onTwoTaskManagersOfEightSlots();
    scenario.bounds = new Bounds(1, 0.25, OptionalInt.empty());

    scenario.run(1500, 7200);

    assertThat(slots()).containsExactly(12, 9, 7);
  }

  private void onTwoTaskManagersOfEightSlots() {
    scenario.job.slots = 16;
    scenario.job.taskManagers = 2;
    scenario.work.at(16);
  }

  private List<Integer> slots() {
    return scenario.log.decisions.stream().map(Decision::slotsTo).toList();
  }
}
