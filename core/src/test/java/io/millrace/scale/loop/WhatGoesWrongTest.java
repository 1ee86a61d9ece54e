package io.millrace.scale.loop;

import static io.millrace.scale.loop.Decision.Kind.RESCALE;
import static io.millrace.scale.loop.Decision.Kind.UNDO;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.FakeJob;
import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Checkpoints;
import io.millrace.job.Edge;
import io.millrace.scale.Notice.Topic;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations in which autoscalers are known to do the wrong thing. */
class WhatGoesWrongTest {
  private final Scenario scenario = new Scenario();
  private final Scenario keyed = new Scenario(Edge.Kind.HASH);

  @Test
  void behindASourceWithNoBusyTimeAndNoBacklogTheRestIsSizedFromBackPressure() {
    scenario.source.reportsBusyTime = false;
    scenario.source.reportsBacklog = false;

    scenario.run(5000, 1800);

    assertThat(scenario.work.parallelism()).isEqualTo(6);
    assertThat(scenario.source.parallelism()).isEqualTo(1);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
    assertThat(scenario.delay().backlog()).isEmpty();
    assertThat(scenario.log.said(Topic.NO_BUSY_TIME)).contains("cannot tell whether it");
    assertThat(scenario.log.said(Topic.NO_BACKLOG_METRIC))
        .contains("only the delay inside the job");
  }

  @Test
  void theRateThatASourceWithNoBacklogShowedBeforeItsBuffersFilledIsNotForgotten() {
    scenario.source.reportsBacklog = false;
    scenario.pollSeconds = 1;
    scenario.apply = false;
    scenario.work.at(8).recordsPerSecond = 100;

    scenario.run(500, 30).run(4000, 60);

    assertThat(scenario.summary().advice().orElseThrow().slotsTo()).isGreaterThan(40);
    assertThat(scenario.log.samples.get(85).reading().orElseThrow().arrivals().perSecond())
        .isBetween(3950.0, 4050.0);
  }

  @Test
  void aSourceThatLooksIdleWhileItsLagGrowsIsScaledAndStaysScaled() {
    scenario.source.fetchLimit = 200;

    scenario.run(700, 3600);

    assertThat(scenario.source.parallelism()).isBetween(4, 5);
    assertThat(scenario.job.trueDelay()).isLessThan(1);
    assertThat(scenario.log.decisions).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void incompleteMetricsNeverScaleAJobDown() {
    scenario.work.at(8);
    scenario.run(7000, 300);

    scenario.work.reportsCounts = false;
    scenario.run(500, 3600);

    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.UNKNOWN_DATA)).contains("nothing is decided");

    scenario.work.reportsCounts = true;
    scenario.run(600);
    assertThat(scenario.work.parallelism()).isEqualTo(1);
  }

  @Test
  void aBacklogMetricThatDisappearsIsUnknownAndNotZero() {
    scenario.work.at(8);
    scenario.run(7000, 300);

    scenario.source.reportsBacklog = false;
    scenario.run(500, 3600);

    assertThat(scenario.log.decisions).isEmpty();
  }

  @Test
  void aJobThatWorksOffABacklogIsNotShrunkAndCatchUpIsNotTakenForDemand() {
    scenario.work.at(8);
    scenario.job.rate = second -> 2000;
    scenario.job.advance(1);
    scenario.job.restart(3600);
    scenario.job.advance(3600);

    scenario.run(1100);
    assertThat(scenario.job.trueDelay()).isGreaterThan(10);
    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.samples.get(100).reading().orElseThrow().arrivals().perSecond())
        .isBetween(1990.0, 2010.0);

    scenario.run(600);
    assertThat(scenario.work.parallelism()).isEqualTo(3);
  }

  @Test
  void aBacklogThatIsSeenOnlyAtEachFetchStillShowsTheRate() {
    scenario.source.at(2).partitions = 3;
    scenario.source.seesItsBacklogOnlyWhenItFetches = true;
    scenario.apply = false;
    scenario.run(500, 120).run(2000, 120);
    int before = scenario.log.samples.size();

    scenario.run(600);

    assertThat(scenario.log.samples.subList(before, scenario.log.samples.size()))
        .extracting(sample -> sample.reading().orElseThrow().arrivals().perSecond())
        .allSatisfy(rate -> assertThat(rate).isBetween(1900.0, 2100.0));
    assertThat(scenario.log.said(Topic.INPUT_STOPPED)).isEmpty();
  }

  @Test
  void sizingBehindAWindowDoesNotDependOnWhenSamplesFall() {
    Set<Integer> sizes = new HashSet<>();
    for (int offset = 1; offset < 60; offset += 7) {
      for (int poll : new int[] {5, 11}) {
        Scenario windowed = new Scenario();
        windowed.work.at(2).windowSeconds = 60;
        windowed.work.selectivity = 0.5;
        Stage sink =
            windowed.job.stage("sink", 1000).after(windowed.work, Edge.Kind.REBALANCE).at(12);
        windowed.pollSeconds = poll;
        windowed.job.rate = second -> 1500;
        windowed.job.advance(offset);

        windowed.run(1800);

        assertThat(windowed.log.decisions).hasSize(1);
        sizes.add(sink.parallelism());
      }
    }
    // A firing of 45,000 records has to get through within the objective of 10 s.
    assertThat(sizes).containsExactly(5);
  }

  @Test
  void growthThatAnExternalCapMakesUselessIsUndoneAndNotRepeated() {
    scenario.work.at(2).externalCap = 1900;
    scenario.run(1500, 300);

    scenario.run(4000, 3 * 3600);

    assertThat(scenario.log.kinds()).containsExactly(RESCALE, UNDO);
    assertThat(scenario.work.parallelism()).isEqualTo(2);
    assertThat(scenario.log.said(Topic.CAPACITY_LIMIT))
        .contains("outside the job caps it", "1,900/s");
  }

  @Test
  void garbageCollectionThatEatsTheCapacityAddsNoSlots() {
    scenario.work.at(2);
    scenario.run(1600, 300);

    scenario.work.gcShare = 0.6;
    scenario.run(1800);

    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.MEMORY_PRESSURE)).contains("60%", "more heap");
  }

  @Test
  void whenTwelveSlotsAreWantedAndEightExistTheyGoWhereTheyHelpMost() {
    Stage store = scenario.job.stage("store", 3000).after(scenario.work, Edge.Kind.REBALANCE);
    store.slotGroup = "other";
    store.at(5);
    scenario.job.slots = 8;

    scenario.run(800, 40).run(8000, 900);

    assertThat(scenario.work.parallelism()).isEqualTo(6);
    assertThat(store.parallelism()).isEqualTo(2);
    assertThat(scenario.log.kinds()).containsExactly(RESCALE);
    assertThat(scenario.log.said(Topic.SLOT_LIMIT)).contains("the cluster has room for 8");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 11, 13})
  void aSourceGetsNoMoreReadersThanPartitionsAndNoChangeInTheWrongDirection(int partitions) {
    scenario.source.partitions = partitions;
    scenario.source.recordsPerSecond = 1000;
    scenario.work.recordsPerSecond = 1e6;
    scenario.rescalesPerDay = 1000;

    int readers = 1;
    for (int rate = 1000; rate <= 20_000; rate += 1000) {
      scenario.run(rate, 600);
      assertThat(scenario.source.parallelism()).isBetween(readers, partitions);
      readers = scenario.source.parallelism();
      int busiest = Math.floorDiv(partitions + readers - 1, readers);
      assertThat((readers - 1) * busiest).as("one reader fewer would do").isLessThan(partitions);
    }
    assertThat(readers).isEqualTo(partitions);
    assertThat(scenario.log.said(Topic.CAPACITY_LIMIT)).contains(partitions + " partitions");
  }

  @Test
  void partitionsThatASourceDoesNotReportAreFoundFromItsIdleReaders() {
    scenario.source.partitions = 7;
    scenario.source.reportsPartitions = false;
    scenario.source.recordsPerSecond = 1000;
    scenario.source.at(16);
    scenario.work.recordsPerSecond = 1e6;

    scenario.run(5500, 900);

    assertThat(scenario.source.parallelism()).isEqualTo(7);
  }

  @Test
  void with128KeyGroupsOn100SubtasksOnly128Helps() {
    keyed.work.at(100);
    keyed.source.recordsPerSecond = 1e6;

    keyed.run(70_000, 900);

    assertThat(keyed.work.parallelism()).isEqualTo(128);
    assertThat(keyed.log.kinds()).containsExactly(RESCALE);
  }

  @Test
  void with128KeyGroups64SubtasksDoWhat100Do() {
    keyed.work.at(100);
    keyed.source.recordsPerSecond = 1e6;

    keyed.run(52_000, 900);

    assertThat(keyed.work.parallelism()).isEqualTo(64);
  }

  @Test
  void aKeyThatCarriesFortyPercentIsNamedAndAUselessScaleUpRefused() {
    keyed.work.at(4).hotShare = 0.4;

    keyed.run(4000, 1800);

    assertThat(keyed.log.decisions).isEmpty();
    assertThat(keyed.log.said(Topic.CAPACITY_LIMIT)).contains("work is skewed", "40%");
  }

  @Test
  void aStalledWatermarkIsToldFromOverload() {
    scenario.work.at(2).watermark = 1e12;

    scenario.run(1500, 900);

    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.summary().lateShare()).hasValue(0);
    assertThat(scenario.log.said(Topic.STALLED_WATERMARK)).contains("idle partition");
  }

  @Test
  void aRestartLongerThanTheObjectiveIsNotSpentOnABriefSpike() {
    longRestarts();
    scenario.work.at(4);
    scenario.run(3400, 600).run(4600, 40).run(3400, 600);

    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.summary().lateShare()).hasValue(0);
  }

  @Test
  void aRestartLongerThanTheObjectiveMakesAScaleDownWaitUntilItIsAffordable() {
    longRestarts();
    scenario.work.at(8);

    scenario.run(3000, 3600);
    assertThat(scenario.log.decisions).isEmpty();

    scenario.run(4 * 3600);
    assertThat(scenario.work.parallelism()).isEqualTo(4);
    assertThat(scenario.summary().lateShare().orElseThrow()).isBetween(0.001, 0.05);
  }

  @Test
  void aScaleUpLeavesRoomToWorkOffItsOwnDowntime() {
    longRestarts();
    scenario.work.at(2);

    scenario.run(1500, 300).run(6000, 300);

    assertThat(scenario.work.parallelism()).isGreaterThan(8);
    assertThat(scenario.job.trueDelay()).isLessThan(10);
  }

  @Test
  void workOnFullCoresGetsNoMoreSubtasksAndWorkThatWaitsDoes() {
    scenario.work.at(2).cpuLoad = 0.98;
    scenario.run(4000, 600);
    assertThat(scenario.log.decisions).isEmpty();
    assertThat(scenario.log.said(Topic.FULL_CORES)).contains("needs more cores");

    scenario.work.cpuLoad = 0.1;
    scenario.run(60);
    assertThat(scenario.work.parallelism()).isGreaterThan(4);
  }

  @Test
  void fullCoresAreNoObstacleWhereNewTaskManagersBringMore() {
    scenario.work.at(2).cpuLoad = 0.98;
    scenario.job.elastic = true;

    scenario.run(4000, 120);

    assertThat(scenario.work.parallelism()).isGreaterThan(4);
  }

  /** Three gigabytes of state, which are rightly estimated to take a minute. */
  private void longRestarts() {
    scenario.objective = Optional.of(Duration.ofSeconds(10));
    scenario.job.pauseSeconds = 60;
    scenario.job.checkpoints = FakeJob.checkpoints(Checkpoints.Mode.EXACTLY_ONCE, 3_000_000_000L);
  }
}
