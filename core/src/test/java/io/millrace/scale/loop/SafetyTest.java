package io.millrace.scale.loop;

import static io.millrace.scale.loop.Decision.Kind.ADVICE;
import static io.millrace.scale.loop.Decision.Kind.FOREIGN;
import static io.millrace.scale.loop.Decision.Kind.RESCALE;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.FakeJob;
import io.millrace.fake.Scenario;
import io.millrace.job.Checkpoints;
import io.millrace.job.Edge;
import io.millrace.scale.Notice.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the autopilot leaves alone, even with {@code --apply}. */
class SafetyTest {
  private final Scenario scenario = new Scenario();

  @Test
  void aJobWithoutCheckpointsIsLeftAlone() {
    scenario.job.checkpoints = Checkpoints.OFF;
    assertLeftAlone("takes no checkpoints");
  }

  @Test
  void aJobWithNoCompletedCheckpointIsLeftAlone() {
    scenario.job.checkpoints =
        new Checkpoints(
            Checkpoints.Mode.EXACTLY_ONCE, Duration.ofSeconds(1), false, Optional.empty());
    assertLeftAlone("no completed checkpoint");
  }

  @Test
  void aJobWithAtLeastOnceCheckpointsIsLeftAlone() {
    scenario.job.checkpoints = FakeJob.checkpoints(Checkpoints.Mode.AT_LEAST_ONCE, 0);
    assertLeftAlone("at-least-once");
  }

  @Test
  void aJobWithoutTheAdaptiveSchedulerIsLeftAlone() {
    scenario.job.adaptive = false;
    assertLeftAlone("jobmanager.scheduler: adaptive");
  }

  @Test
  void aJobThatApachesAutoscalerActsOnIsLeftAlone() {
    scenario.job.autoscaled = true;
    assertLeftAlone("Apache's autoscaler");
  }

  @Test
  void anOperatorFirstSeenAtOneIsPinnedUntilUnpinnedAndTheGainIsNamed() {
    scenario.job.fixed = Optional.empty();
    scenario.run(3000, 300);
    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.PIN_COSTS))
        .contains("first seen at parallelism 1", "from 1,000/s to 4,000/s (work 1 -> 4)");

    scenario.restartMillrace();
    scenario.unpin = List.of("work");
    scenario.run(120);
    assertThat(scenario.work.parallelism()).isGreaterThan(3);
  }

  @Test
  void anOperatorThatMillraceItselfTookToOneIsNotPinnedAfterARestart() {
    scenario.job.fixed = Optional.empty();
    scenario.work.at(4);
    scenario.run(500, 600);
    assertThat(scenario.work.parallelism()).isEqualTo(1);

    scenario.restartMillrace();
    scenario.run(3000, 120);
    assertThat(scenario.work.parallelism()).isGreaterThan(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"CUSTOM", "GLOBAL"})
  void anOperatorBehindItsOwnPartitionerIsPinned(Edge.Kind edge) {
    Scenario partitioned = new Scenario(edge);
    partitioned.job.fixed = Optional.empty();
    partitioned.work.at(8);

    partitioned.run(500, 900);

    assertThat(partitioned.log.decisions).isEmpty();
    assertThat(partitioned.log.said(Topic.PIN_COSTS)).contains("custom or global", "save 7 slots");
  }

  @Test
  void whereTheCodeIsKnownOnlyWhatItFixesIsPinned() {
    scenario.source.recordsPerSecond = 2900;
    scenario.job.fixed = Optional.of(Set.of(scenario.source.id()));

    scenario.run(2800, 900);

    assertThat(scenario.source.parallelism()).isEqualTo(1);
    assertThat(scenario.work.parallelism()).isEqualTo(4);
  }

  @Test
  void aChangeBySomeoneElseIsNoticedAndNotFought() {
    scenario.work.at(2);
    scenario.unpin = List.of(Orders.ALL);
    scenario.run(1500, 100);

    scenario.job.request(scenario.work, 10);
    scenario.run(86_400);

    assertThat(scenario.log.kinds()).containsExactly(FOREIGN);
    assertThat(scenario.work.parallelism()).isEqualTo(10);
    assertThat(scenario.log.said(Topic.PIN_COSTS)).contains("changed by someone else");
  }

  @Test
  void aChangeMadeWhileMillraceWasDownIsNotFoughtEither() {
    scenario.work.at(2);
    scenario.run(1500, 100);
    scenario.restartMillrace();
    scenario.job.request(scenario.work, 10);

    scenario.run(3600);

    assertThat(scenario.log.kinds()).containsExactly(FOREIGN);
  }

  @Test
  void aRescaleThatMillraceDiedInIsKnownAsItsOwnAndJudged() {
    scenario.job.rate = second -> 3000;
    while (scenario.log.decisions.isEmpty()) {
      scenario.run(1);
    }
    scenario.killMillrace();

    scenario.run(40);

    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.log.outcomes).hasSize(1);
  }

  @Test
  void aRescaleWhoseReplyWasLostIsKnownAsItsOwnAfterARestart() {
    scenario.job.refuses = true;
    scenario.job.rate = second -> 3000;
    while (scenario.log.decisions.isEmpty()) {
      scenario.run(1);
    }
    scenario.job.request(scenario.work, scenario.log.decisions.get(0).to().get(scenario.work.id()));
    scenario.killMillrace();

    scenario.run(40);

    assertThat(scenario.log.kinds()).doesNotContain(FOREIGN);
  }

  @Test
  void aMillraceThatTakesOverHasRatesAtItsFirstLookUnlessTheLastIsLongAgo() {
    scenario.run(500, 60).killMillrace();
    assertThat(scenario.run(5).log.newest().orElseThrow().reading()).isPresent();

    scenario.killMillrace();
    scenario.job.advance(120);
    assertThat(scenario.run(5).log.newest().orElseThrow().reading()).isEmpty();
  }

  @Test
  void aRedeploymentIsNoChangeBySomeoneElse() {
    scenario.run(3000, 900);
    scenario.job.deployment = "second";
    scenario.work.at(2);
    scenario.job.restart(5);

    scenario.run(900);

    assertThat(scenario.log.kinds()).doesNotContain(FOREIGN);
    assertThat(scenario.work.parallelism()).isEqualTo(4);
  }

  private void assertLeftAlone(String reason) {
    scenario.run(3000, 300);

    assertThat(scenario.work.parallelism()).isEqualTo(1);
    assertThat(scenario.log.kinds()).isNotEmpty().containsOnly(ADVICE);
    assertThat(scenario.log.said(Topic.LEFT_ALONE)).containsOnlyOnce(reason);
  }
}
