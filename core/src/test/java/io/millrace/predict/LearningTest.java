package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Edge;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LearningTest {
  private final Scenario scenario = new Scenario(Edge.Kind.HASH);

  @Property(tries = 30, seed = "5")
  void costSelectivityAndAHotKeyAreLearnedWithOrWithoutOverload(
      @ForAll @IntRange(min = 300, max = 9000) int rate,
      @ForAll @DoubleRange(min = 0.1, max = 3) double selectivity,
      @ForAll @DoubleRange(min = 0.15, max = 0.6) double hot) {
    Scenario any = new Scenario(Edge.Kind.HASH);
    any.apply = false;
    any.work.at(4).selectivity = selectivity;
    any.work.hotShare = hot;
    any.job.stage("sink", 1e6).after(any.work, Edge.Kind.REBALANCE).at(8);

    OperatorModel model = any.run(rate, 300).learned(any.work);

    assertThat(model.cost()).isCloseTo(0.001, withinPercentage(2));
    assertThat(model.selectivity()).isCloseTo(selectivity, withinPercentage(2));
    assertThat(model.skew().hot()).isCloseTo(hot, within(0.01));
  }

  @Test
  void theShareOfAFanOutThatGoesEachWayIsLearned() {
    scenario.apply = false;
    scenario.work.at(4).shareOfInput = 0.9;
    Stage rare = scenario.job.stage("rare", 1000).after(scenario.source, Edge.Kind.REBALANCE);
    rare.shareOfInput = 0.1;

    scenario.run(3000, 300);

    assertThat(scenario.learned(rare).inputShare()).isCloseTo(0.1, within(0.001));
    assertThat(scenario.delay().inFlight()).isLessThan(Duration.ofMillis(10));
  }

  @Test
  void aCostThatChangesIsRelearnedWithinAFewIntervals() {
    scenario.apply = false;
    scenario.work.at(8);
    scenario.run(2000, 3600);

    scenario.work.recordsPerSecond = 500;
    scenario.run(20);

    assertThat(scenario.learned(scenario.work).cost()).isCloseTo(0.002, withinPercentage(1));
  }

  @Test
  void diminishingReturnsAreLearnedFromRescales() {
    scenario.work.at(2).slowdown = subtasks -> Math.pow(subtasks, 0.3);

    scenario.run(1300, 300).run(3000, 1200).run(6000, 1200);

    assertThat(scenario.learned(scenario.work).contention().exponent()).isBetween(0.22, 0.3);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
  }

  @Test
  void restartTimeComesFromTheStateUntilItIsMeasuredAndThenGrowsWithIt() {
    RestartTime unmeasured = RestartTime.UNMEASURED;
    assertThat(unmeasured.forState(1_000_000_000)).isEqualTo(Duration.ofSeconds(21));

    RestartTime measured = unmeasured.after(Duration.ofSeconds(42), 1_000_000_000);
    assertThat(measured.forState(1_000_000_000)).isEqualTo(Duration.ofSeconds(42));
    assertThat(measured.forState(2_000_000_000)).isEqualTo(Duration.ofSeconds(82));
  }

  @Test
  void whatWasLearnedIsKeptAcrossARestartOfMillrace() {
    scenario.job.pauseSeconds = 7;
    scenario.work.hotShare = 0.1;
    scenario.run(3000, 3600).run(500, 3600);
    assertThat(scenario.work.parallelism()).isEqualTo(1);

    scenario.restartMillrace();
    scenario.run(30);

    // Neither can be seen on one subtask that has not restarted.
    assertThat(scenario.learned(scenario.work).skew().hot()).isCloseTo(0.1, within(0.02));
    assertThat(scenario.log.recall().orElseThrow().learned().restart().forState(1000))
        .isEqualTo(Duration.ofSeconds(7));
  }
}
