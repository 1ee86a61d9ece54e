package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.Scenario;
import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelayEstimateTest {
  private final Scenario scenario = advising();

  @Property(tries = 20, seed = "9")
  void itFollowsTheTrueDelayWhileABacklogBuildsAndDrains(
      @ForAll @IntRange(min = 2500, max = 9000) int peak,
      @ForAll @IntRange(min = 300, max = 1500) int after,
      @ForAll @IntRange(min = 1, max = 10) int poll) {
    Scenario any = advising();
    any.pollSeconds = poll;
    any.run(1000, 60);

    for (int i = 0; i < 60; i++) {
      any.run(i < 12 ? peak : after, poll);
      double truth = any.job.trueDelay();
      assertThat(Units.seconds(any.delay().total()))
          .isCloseTo(truth, within(Math.max(0.5, 0.05 * truth)));
    }
  }

  @Test
  void aQueueThatHidesInNetworkBuffersIsCounted() {
    scenario.pollSeconds = 1;

    scenario.run(1000, 30).run(2500, 6);

    assertThat(scenario.delay().backlog()).hasValue(Duration.ZERO);
    assertThat(Units.seconds(scenario.delay().inFlight())).isCloseTo(1.2, within(0.1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.7})
  void behindAFanOutALongOverloadLeavesNoPhantomQueue(double share) {
    scenario.work.shareOfInput = share;
    scenario.job.stage("other", 1e5).after(scenario.source, Edge.Kind.REBALANCE);

    scenario.run(1000, 60).run(4000, 600);

    // The buffers hold 4,000 records.
    assertThat(Units.seconds(scenario.delay().inFlight())).isCloseTo(1 / share, within(0.5));
  }

  @Test
  void theWorstPartitionDecides() {
    Scenario skewed = new Scenario();
    skewed.apply = false;
    skewed.source.at(4).partitions = 4;
    skewed.source.hotShare = 0.6;
    skewed.source.fetchLimit = 350;

    skewed.run(1000, 100);

    // The hot reader gets 700 a second and reads half of them, so it is half the time behind.
    assertThat(Units.seconds(skewed.delay().backlog().orElseThrow())).isCloseTo(50, within(2.0));
  }

  @Test
  void aWindowsIntendedWaitingIsNotDelay() {
    scenario.work.windowSeconds = 60;
    scenario.job.stage("sink", 1e6).after(scenario.work, Edge.Kind.REBALANCE);

    scenario.run(1000, 600);

    assertThat(scenario.summary().worstDelay()).isLessThan(Duration.ofSeconds(1));
  }

  @Test
  void aTransactionalSinksWaitIsShownApart() {
    scenario.work.traits = Set.of(Operator.Trait.TRANSACTIONAL);

    scenario.run(1000, 60);

    assertThat(scenario.delay().commit()).hasValue(Duration.ofMillis(30_200));
    assertThat(scenario.delay().total()).isLessThan(Duration.ofSeconds(1));
  }

  private static Scenario advising() {
    Scenario scenario = new Scenario();
    scenario.apply = false;
    scenario.work.at(2);
    return scenario;
  }
}
