package io.millrace.scale.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.scale.Notice.Topic;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class SharedSlotsTest {
  private static final int SLOTS = 12;

  private final SlotPool pool = new SlotPool();
  private final Scenario large = sharing();
  private final Scenario small = sharing();

  @Test
  void scarceSlotsGoFirstToTheJobThatTheyBringBackOnTime() {
    run(20_000, 500, 600);
    assertThat(large.job.slotsHeld()).isEqualTo(11);

    run(20_000, 3500, 900);

    assertThat(small.job.trueDelay()).isLessThan(10);
    assertThat(small.job.slotsHeld()).isEqualTo(4);
    assertThat(large.job.slotsHeld()).isEqualTo(8);
    assertThat(large.log.said(Topic.SLOT_LIMIT)).contains("its share of --max-slots");
    assertThat(large.log.decisions.size() + small.log.decisions.size()).isLessThan(7);
  }

  @Test
  void oneJobsHeadroomGivesWayToAnothersNeed() {
    small.work.at(6);
    run(900, 4700, 300);

    run(6500, 4700, 900);

    assertThat(small.job.slotsHeld()).isEqualTo(5);
    assertThat(large.job.slotsHeld()).isEqualTo(7);
  }

  @Test
  void theSlotsOfAJobThatHasEndedAreFreeAgain() {
    run(20_000, 3500, 600);

    small.restartMillrace();
    large.run(300);

    assertThat(large.job.slotsHeld()).isEqualTo(SLOTS);
  }

  private void run(double largeRate, double smallRate, int seconds) {
    for (int second = 0; second < seconds; second += 5) {
      large.run(largeRate, 5);
      small.run(smallRate, 5);
      assertThat(large.job.slotsHeld() + small.job.slotsHeld()).isLessThanOrEqualTo(SLOTS);
    }
  }

  private Scenario sharing() {
    Scenario scenario = new Scenario();
    scenario.pool = pool;
    scenario.maxSlots = OptionalInt.of(SLOTS);
    return scenario;
  }
}
