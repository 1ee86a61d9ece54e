package io.millrace.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.fake.FakeJob;
import io.millrace.fake.Scenario;
import io.millrace.job.Checkpoints;
import io.millrace.job.Edge.Kind;
import io.millrace.job.Operator.Trait;
import io.millrace.job.Snapshot;
import io.millrace.job.WindowSample;
import io.millrace.scale.loop.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Simulated jobs, whose truth is known: a subtask of the work handles 1,000 records a second. */
class DiagnosisTest {
  private Scenario scenario = watching(Kind.REBALANCE);

  @Property(tries = 30, seed = "7")
  void aJobThatIsSizedForItsLoadHasNoFindings(
      @ForAll @IntRange(min = 1, max = 32) int subtasks,
      @ForAll @IntRange(min = 40, max = 80) int percent,
      @ForAll boolean keyed) {
    scenario = watching(keyed ? Kind.HASH : Kind.REBALANCE);
    scenario.work.at(subtasks);

    Diagnosis diagnosis = diagnose(10.0 * percent * subtasks);

    assertThat(diagnosis.known()).isTrue();
    assertThat(diagnosis.findings()).isEmpty();
  }

  @Test
  void tooLittleSeenIsNotHealthy() {
    scenario.run(5000, 12);

    assertThat(diagnosis().known()).isFalse();
    assertThat(diagnosis().notes()).singleElement().asString().contains("watch it");
  }

  @Test
  void whatHeldBeforeARescaleIsNotHeldAgainstTheJob() {
    assertThat(causes(2500)).containsExactly(Cause.TOO_LITTLE_PARALLELISM);
    scenario.job.request(scenario.work, 3);
    scenario.run(15);
    assertThat(diagnosis().known()).isFalse();

    Diagnosis catchingUp = diagnose(2500);

    assertThat(catchingUp.findings()).isEmpty();
    assertThat(catchingUp.notes()).singleElement().asString().contains("working off a backlog");
  }

  @Test
  void theGainOfMoreSubtasksIsWhatTheyGive() {
    Finding finding = first(3000, Cause.TOO_LITTLE_PARALLELISM);

    assertThat(finding.change()).containsExactly(".setParallelism(4) // work");
    assertGain(finding, 1000, 4000);
  }

  @Test
  void backPressureStandsInForABacklogThatIsNotReported() {
    scenario.source.reportsBacklog = false;

    assertThat(first(3000, Cause.TOO_LITTLE_PARALLELISM).evidence())
        .contains("more than that waits");
  }

  @Test
  void queuesThatMissTheObjectiveAskForSubtasks() {
    scenario.work.recordsPerSecond = 10;
    scenario.objective = Optional.of(Duration.ofMillis(600));

    Gain gain = first(9, Cause.TOO_LITTLE_PARALLELISM).gain();

    assertThat(gain.before()).isGreaterThan(1);
    assertThat(gain.after()).isLessThan(0.6);
  }

  @Test
  void anObjectiveThatNothingCuresIsNotPassedOverInSilence() {
    scenario.work.recordsPerSecond = 1;
    scenario.objective = Optional.of(Duration.ofMillis(200));

    assertThat(diagnose(0.3).notes()).singleElement().asString().contains("over the objective");
  }

  @Test
  void workThatComputesIsToldOfTheCoresThatItWillNeed() {
    scenario.source.cores = scenario.work.cores = 4;
    scenario.source.cpuLoad = scenario.work.cpuLoad = 1;

    assertThat(causes(8000)).containsExactly(Cause.TOO_LITTLE_PARALLELISM, Cause.FULL_CORES);
  }

  @Test
  void withoutSlotsSheddingIsOffered() {
    scenario.job.slots = 2;

    List<Finding> findings = diagnose(4000).findings();

    assertThat(findings)
        .map(Finding::cause)
        .containsExactly(Cause.TOO_LITTLE_PARALLELISM, Cause.NO_SLOTS_LEFT);
    assertThat(findings.get(1).remedy()).contains("50%");
  }

  @Test
  void spareSlotsAreNamedUnlessTheInputHasStopped() {
    scenario.work.at(16);

    assertGain(first(1900, Cause.TOO_MUCH_PARALLELISM), 16, 3);
    assertThat(causes(0)).isEmpty();
  }

  @Test
  void aHotKeyIsNotMistakenForTooFewSubtasks() {
    scenario = watching(Kind.HASH);
    scenario.work.at(8).hotShare = 0.4;

    assertGain(first(4000, Cause.KEY_SKEW), 1000 / 0.475, 8000);
    assertThat(diagnosis().findings()).hasSize(1);
  }

  @Test
  void keyGroupsThatDoNotDivideCostCapacityOrSlots() {
    scenario = watching(Kind.HASH);
    scenario.work.at(100);

    Finding waste = first(50_000, Cause.UNEVEN_KEY_GROUPS);
    Finding limit = first(70_000, Cause.UNEVEN_KEY_GROUPS);

    assertGain(waste, 100, 64);
    assertThat(limit.change()).containsExactly(".setParallelism(128) // work");
    assertGain(limit, 64_000, 100_000);
  }

  @Test
  void aSourceWithAReaderForEachPartitionNeedsMorePartitions() {
    scenario.source.at(3).partitions = 3;
    scenario.source.recordsPerSecond = 100;

    assertThat(first(500, Cause.TOO_LITTLE_PARALLELISM).remedy()).contains("at least 6 partitions");
  }

  @Test
  void aStageThatAForwardEdgeTiesToThePartitionsIsCutLoose() {
    scenario = watching(Kind.FORWARD);
    scenario.source.at(2).partitions = 2;
    scenario.work.at(2);

    Finding finding = first(4000, Cause.CHAIN_TO_SPLIT);

    assertThat(finding.change())
        .containsExactly(".rebalance() // after the source", ".setParallelism(5) // work");
    assertGain(finding, 2000, 5000);
  }

  @Test
  void aChainInOneSubtaskIsCutWhereThatIsEnough() {
    scenario.work.keyGroups = 1;
    scenario.work.name = "parse -> enrich -> out: Writer";

    assertThat(causes(1500)).containsExactly(Cause.CHAIN_TO_SPLIT, Cause.ORDERED_WORK);
    assertThat(causes(3000)).containsExactly(Cause.ORDERED_WORK, Cause.CHAIN_TO_SPLIT);
  }

  @Test
  void aMaximumParallelismIsNamed() {
    scenario.work.at(2).keyGroups = 2;

    assertThat(first(4000, Cause.TOO_LITTLE_PARALLELISM).change())
        .anyMatch(it -> it.contains("setMaxParallelism"));
  }

  @Test
  void aRescaleBySomeoneElseThatGainedNothingShowsAnExternalLimit() {
    scenario.work.at(2).externalCap = 2000;
    scenario.run(3000, 120).job.request(scenario.work, 6);

    assertGain(first(3000, Cause.EXTERNAL_BOTTLENECK), 2000, 3450);
  }

  @Test
  void anOperatorThatHangsIsNotHealthy() {
    scenario.run(500, 60).work.recordsPerSecond = 1e-12;

    assertThat(first(500, Cause.EXTERNAL_BOTTLENECK).evidence())
        .contains("without finishing a record");
  }

  @Test
  void fullCoresAreNoReasonForMoreSubtasks() {
    scenario.work.at(4).cpuLoad = 1;

    assertThat(causes(8000)).containsExactly(Cause.FULL_CORES);
  }

  @Test
  void theRemedyForMemoryDependsOnWhatHoldsIt() {
    scenario.work.gcShare = 0.5;

    Finding heap = first(700, Cause.MEMORY_PRESSURE);
    scenario.work.traits = Set.of(Trait.SLIDING_WINDOW);
    Finding sliding = first(700, Cause.MEMORY_PRESSURE);
    scenario.work.windows = Optional.of(new WindowSample(6e8, 1000, Optional.empty()));
    Finding packing = first(700, Cause.MEMORY_PRESSURE);

    assertGain(heap, 500, 1000);
    assertThat(heap.change()).containsExactly("taskmanager.memory.task.heap.size: 1907m");
    assertThat(sliding.change()).containsExactly(Remedy.SLIDING);
    assertThat(packing.change()).containsExactly(Remedy.PACK);
  }

  @Test
  void aWatermarkThatStandsIsToldFromOverloadAndFromAJobWithNone() {
    assertThat(causes(500)).isEmpty();
    scenario.work.watermark = 1e12;
    assertThat(causes(500)).containsExactly(Cause.STALLED_WATERMARK);
    assertThat(causes(3000)).containsExactly(Cause.TOO_LITTLE_PARALLELISM);
  }

  @Test
  void checkpointsThatNeverEndAreFound() {
    scenario.job.checkpointsComplete = false;
    scenario.run(500, 120);

    assertThat(first(500, Cause.SLOW_CHECKPOINTS).evidence())
        .startsWith("No checkpoint has completed for 4 min");
  }

  @Test
  void theRemedyForASlowCheckpointDependsOnItsPhase() {
    Duration slow = Duration.ofSeconds(20);
    Duration none = Duration.ZERO;

    assertThat(slowCheckpoint(slow, none, none).change()).anyMatch(it -> it.contains("unaligned"));
    assertThat(slowCheckpoint(none, slow, none).change()).anyMatch(it -> it.contains("min-pause"));
    assertThat(slowCheckpoint(none, none, slow).change())
        .anyMatch(it -> it.contains("incremental"));
    assertGain(slowCheckpoint(none, none, slow), 21, 1);
  }

  @Test
  void hopsAreAFindingOnlyWhereTheyMissTheObjective() {
    scenario = watching(Kind.FORWARD);
    assertThat(causes(100)).isEmpty();
    scenario.objective = Optional.of(Duration.ofMillis(50));

    List<Finding> findings = diagnose(100).findings();

    assertThat(findings)
        .map(Finding::cause)
        .containsExactly(Cause.STAGES_TO_FUSE, Cause.BUFFER_DELAY);
    assertThat(findings).allMatch(it -> it.gain().after() <= 0.05);
  }

  @Test
  void stagesThatNeedAThreadEachAreNotFused() {
    scenario = watching(Kind.FORWARD);
    scenario.source.recordsPerSecond = 1000;
    scenario.objective = Optional.of(Duration.ofMillis(50));

    assertThat(causes(600)).containsExactly(Cause.BUFFER_DELAY);
  }

  private static Scenario watching(Kind edge) {
    Scenario watched = new Scenario(edge);
    watched.apply = false;
    watched.objective = Optional.empty();
    return watched;
  }

  private Finding slowCheckpoint(Duration waiting, Duration stopped, Duration writing) {
    Checkpoints.Holdup holdup =
        new Checkpoints.Holdup(scenario.work.id(), waiting, stopped, writing);
    Checkpoints.Completed latest =
        new Checkpoints.Completed(FakeJob.START, Duration.ofSeconds(21), 1000, Optional.of(holdup));
    scenario.job.checkpoints =
        new Checkpoints(
            Checkpoints.Mode.EXACTLY_ONCE, Duration.ofSeconds(30), false, Optional.of(latest));
    return first(500, Cause.SLOW_CHECKPOINTS);
  }

  private Finding first(double rate, Cause cause) {
    List<Finding> findings = diagnose(rate).findings();
    assertThat(findings).map(Finding::cause).startsWith(cause);
    return findings.get(0);
  }

  private List<Cause> causes(double rate) {
    return diagnose(rate).findings().stream().map(Finding::cause).toList();
  }

  private Diagnosis diagnose(double rate) {
    scenario.run(rate, 120);
    return diagnosis();
  }

  /** From every second sample of the span, as the store picks them. */
  private Diagnosis diagnosis() {
    List<Sample> samples = scenario.log.samples;
    List<Snapshot> recent = new ArrayList<>();
    for (int i = samples.size() - 1; i >= 0 && recent.size() < Diagnosis.SAMPLES; i -= 2) {
      recent.add(0, samples.get(i).snapshot());
    }
    return Diagnosis.of(scenario.log.recall().orElseThrow().learned(), recent, scenario.objective);
  }

  private static void assertGain(Finding finding, double before, double after) {
    assertThat(finding.gain().before()).isCloseTo(before, withinPercentage(5));
    assertThat(finding.gain().after()).isCloseTo(after, withinPercentage(5));
  }
}
