package io.millrace.replay;

import static io.millrace.fake.Loads.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.Loads;
import io.millrace.fake.Scenario;
import io.millrace.fake.Stage;
import io.millrace.job.Edge;
import io.millrace.job.Parallelism;
import io.millrace.job.Trace;
import io.millrace.predict.RestartTime;
import io.millrace.scale.Goal;
import io.millrace.scale.policy.Choice;
import io.millrace.scale.policy.Policies;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayTest {
  private static final Blueprint JOB = Blueprint.reference(500, Duration.ofSeconds(30));
  private static final Goal GOAL = Goal.KEEP_UP.within(Duration.ofSeconds(60));

  static List<Choice> policies() {
    return Policies.all();
  }

  @Test
  void wasteAndLatenessAreWhatTheirDefinitionsGiveByHand() {
    Course course = replay(Loads.of(1000, second -> 1000)).following(List.of(at(0, 1), at(100, 4)));

    // 50 s are queued by second 100, the pause adds 30 s, and then a second goes each second.
    assertThat(course.worstDelay()).isEqualTo(Duration.ofSeconds(80));
    assertThat(course.lateShare()).isEqualTo(0.03);
    assertThat(course.waste()).isCloseTo((100 * 1 + 900 * 4) / 2000.0 - 1, within(1e-9));
    assertThat(course.schedule()).containsExactly(at(0, 1), at(100, 4));
    assertThat(course.machineHours(3)).isCloseTo((100 * 1 + 900 * 2) / HOUR, within(1e-9));
  }

  @Test
  void theReferenceJobStartsSeventyPercentBusy() {
    Course course = replay(Loads.of(100, second -> 3501)).controlledBy(engine -> () -> {});

    assertThat(course.schedule()).containsExactly(at(0, 11));
  }

  @Test
  void aRestartTakesLongerWhenMoreLoadHasMadeMoreState() {
    Blueprint stateful = JOB.with(new Restarts(Duration.ZERO, RestartTime.UNMEASURED, 0, 1e6));
    Trace load = Loads.of(2000, second -> second < 1000 ? 950 : 4950);
    Replay replay = new Replay(stateful, load, GOAL, Optional.empty());

    assertThat(replay.following(List.of(at(0, 20), at(500, 30))).worstDelay()).hasSeconds(20);
    assertThat(replay.following(List.of(at(0, 20), at(1500, 30))).worstDelay()).hasSeconds(100);
  }

  @ParameterizedTest
  @MethodSource("policies")
  void cuttingOffTheEndOfATraceChangesNoEarlierDecision(Choice policy) {
    Replay whole = replay(Loads.days(1.5, 1));
    Duration cut = Duration.ofHours(29);

    List<Change> earlier = whole.span(Duration.ZERO, cut).under(policy).schedule();

    assertThat(earlier).hasSizeGreaterThan(5);
    assertThat(whole.under(policy).schedule())
        .filteredOn(change -> change.at().compareTo(cut) < 0)
        .isEqualTo(earlier);
  }

  @Property(tries = 5, seed = "2")
  void hindsightIsNeverLateKeepsTheBudgetAndBeatsThePolicy(@ForAll long seed) {
    Replay replay = replay(Loads.days(0.5, seed));

    Course hindsight = replay.inHindsight();

    assertThat(hindsight.lateShare()).isZero();
    assertThat(hindsight.rescales()).isBetween(10, 36);
    assertThat(hindsight.slotHours()).isLessThan(replay.under(policies().get(0)).slotHours());
  }

  @Test
  void aRecordedJobReplaysAsItRanWithItsSkewAndItsBackPressure() {
    Scenario real = new Scenario(Edge.Kind.HASH);
    real.work.at(4).hotShare = 0.1;
    real.work.selectivity = 0.5;
    Stage sink = real.job.stage("sink", 900).after(real.work, Edge.Kind.REBALANCE).at(2);
    real.run(2000, 600).run(3600, 1500);
    real.learned(sink);
    RecordedJob recorded =
        RecordedJob.of(real.log.samples, real.log.recall().orElseThrow().learned()).orElseThrow();
    Goal goal = Goal.KEEP_UP.within(real.objective.orElseThrow());
    List<Change> ran = recorded.scheduleFrom(recorded.load().start());
    Replay replay =
        new Replay(
            recorded.blueprint(Set.of()),
            recorded.load(),
            goal,
            Optional.of(ran.get(0).parallelism()));

    assertThat(replay.inHindsight().rescales())
        .as("although a rescale waits for a checkpoint")
        .isPositive();
    Course again = replay.following(ran);

    assertThat(again.slotHours() / real.summary().slotHours()).isBetween(0.98, 1.02);
    assertThat(again.lateShare()).isCloseTo(real.summary().lateShare().orElseThrow(), within(0.02));
    assertThat(replay.under(real.policy).rescales()).isEqualTo(real.summary().rescales());
    assertThat(replay.following(ran.subList(0, 1)).lateShare()).isGreaterThan(0.3);
    assertThat(replay.under(real.policy).schedule())
        .isEqualTo(replay.under(real.policy).schedule());
  }

  @Test
  void tuningFindsSettingsThatAlsoDoBetterOnLoadThatItNeverSaw() {
    Choice rate = Policies.named("rate").orElseThrow();
    Choice wasteful = rate.with(rate.settings().get(0), 1.6).with(rate.settings().get(2), 720);

    Tuning tuning = Tuning.of(wasteful, replay(Loads.days(0.75, 3)));

    assertThat(tuning.heldUp()).isTrue();
    assertThat(tuning.found().toString()).startsWith("rate:");
    assertThat(tuning.after().length()).hasHours(6);
  }

  private static Replay replay(Trace load) {
    return new Replay(JOB, load, GOAL, Optional.empty());
  }

  private static Change at(int second, int subtasks) {
    return new Change(Duration.ofSeconds(second), Parallelism.of(JOB.graph(), id -> subtasks));
  }
}
