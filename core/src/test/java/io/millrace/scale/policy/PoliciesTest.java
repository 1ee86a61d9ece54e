package io.millrace.scale.policy;

import static io.millrace.fake.Loads.DAY;
import static io.millrace.fake.Loads.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Loads;
import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Edge;
import io.millrace.job.Trace;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Course;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.loop.Decision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PoliciesTest {
  private final Scenario scenario = new Scenario();

  static List<Choice> policies() {
    return Policies.all();
  }

  @ParameterizedTest
  @MethodSource("policies")
  void everyPolicyFollowsTheLoadOfTwoOperatorsUpAndDown(Choice policy) {
    scenario.policy = policy;
    scenario.rescalesPerDay = 100;
    Stage count = scenario.job.stage("count", 2000).after(scenario.work, Edge.Kind.HASH);

    scenario.run(800, 300).run(9000, 2400);
    assertThat(scenario.job.trueDelay()).isLessThan(10);
    assertThat(count.parallelism()).isGreaterThan(4);

    scenario.run(1500, 2 * HOUR);
    assertThat(scenario.job.trueDelay()).isLessThan(10);
    assertThat(scenario.job.slotsHeld()).isBetween(2, 4);
  }

  @Test
  void predictiveWastesLessThanAnyOtherPolicyAndIsNotLate() {
    Replay replay = replay(Loads.days(2, 1), 30, 60, 20);
    Course ours = replay.under(named(Policies.DEFAULT));

    assertThat(ours.lateShare()).isLessThan(0.001);
    assertThat(ours.rescales()).isLessThanOrEqualTo(3 * 20);
    assertThat(policies().subList(1, policies().size()))
        .allSatisfy(other -> assertThat(replay.under(other).waste()).isGreaterThan(ours.waste()));
  }

  @Test
  void predictiveGrowsBeforeADailyRiseThatNoRestartCouldFollowInTime() {
    Trace load =
        Loads.of(
            6 * DAY,
            second -> second % DAY >= 9 * HOUR && second % DAY < 17 * HOUR ? 15_000 : 5000);
    int nineOClock = (int) ((5 * DAY + 9 * HOUR) / 10);

    Course course = replay(load, 30, 10, 24).under(named(Policies.DEFAULT));

    assertThat(course.slotsIn(nineOClock - 4 * 360)).isLessThan(20);
    assertThat(course.slotsIn(nineOClock - 1)).isGreaterThan(25);
  }

  @Test
  void withHoursOfCalmBehindItPredictiveStillAnswersAStepAtOnceAndOnce() {
    scenario.work.at(2);
    scenario.run(1600, 2 * HOUR);

    scenario.run(6400, 20);
    assertThat(scenario.log.decisions).hasSize(1);

    scenario.run(60);
    assertThat(scenario.job.trueDelay()).isLessThan(10);
    scenario.run(HOUR);
    assertThat(scenario.log.decisions).hasSizeLessThanOrEqualTo(3);
    assertThat(scenario.work.parallelism()).isBetween(7, 8);
  }

  @Test
  void predictivePutsOffAScaleDownWhosePauseWouldBreakTheObjective() {
    Trace load =
        Loads.of(
            6 * HOUR,
            second -> second < 2 * HOUR ? 10_000 : second < 2 * HOUR + 120 ? 30_000 : 10_000);
    int soonAfter = (int) (2 * HOUR + 1200) / 10;

    Course fits = replay(load, 60, 120, 24).under(named(Policies.DEFAULT));
    Course breaks = replay(load, 60, 5, 24).under(named(Policies.DEFAULT));

    assertThat(fits.slotsIn(soonAfter)).isLessThan(35);
    assertThat(breaks.slotsIn(soonAfter)).isGreaterThan(60);
    assertThat(breaks.slotsIn((int) (6 * HOUR / 10) - 1)).isLessThan(45);
  }

  @Test
  void hillClimbDoesNotProbeAgainASizeThatFailedAtThisLoad() {
    scenario.policy = named("hill-climb");
    scenario.work.at(3);

    scenario.run(3300, 3 * HOUR);

    assertThat(scenario.log.decisions).extracting(Decision::slotsTo).containsExactly(4);
  }

  @Test
  void aLowBudgetGrantsHillClimbItsUrgentRequestsAlone() {
    scenario.policy = named("hill-climb");
    scenario.rescalesPerDay = 4;
    scenario.work.at(8);

    scenario.run(2000, HOUR);
    assertThat(scenario.log.decisions).isEmpty();

    scenario.run(9000, 120);
    assertThat(scenario.work.parallelism()).isGreaterThan(9);
  }

  @Test
  void queueingBuysSlotsForALatencyBoundThatRateDoesNotSee() {
    assertThat(slotsForShortQueues("queueing")).isGreaterThan(slotsForShortQueues("rate") + 1);
  }

  @Test
  void learningKeepsMoreHeadroomOnceItHasSeenTheLoadJump() {
    HeadroomValues calm = new HeadroomValues(100, 0.99);
    HeadroomValues jumpy = new HeadroomValues(100, 0.99);
    for (int period = 0; period < 500; period++) {
      calm.learn(2, 0, false);
      jumpy.learn(2, period % 2 == 0 ? 2 : -2, false);
      calm.improve(5);
      jumpy.improve(5);
    }

    assertThat(jumpy.choose(-5, 5)).isGreaterThan(calm.choose(-5, 5));
  }

  private static int slotsForShortQueues(String policy) {
    Scenario slow = new Scenario();
    slow.policy = named(policy);
    slow.work.at(6).recordsPerSecond = 10;
    slow.objective = Optional.of(Duration.ofMillis(450));
    return slow.run(42, HOUR).work.parallelism();
  }

  private static Choice named(String name) {
    return Policies.named(name).orElseThrow();
  }

  private static Replay replay(Trace load, int restart, int objective, int rescalesPerDay) {
    Goal goal = Goal.KEEP_UP.within(Duration.ofSeconds(objective)).withBudget(rescalesPerDay);
    return new Replay(
        Blueprint.reference(500, Duration.ofSeconds(restart)), load, goal, Optional.empty());
  }
}
