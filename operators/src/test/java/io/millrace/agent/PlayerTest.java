package io.millrace.agent;

import static io.millrace.agent.Subtask.BOUND;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.pack.PackingStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayerTest {
  private final Subtask subtask = new Subtask();

  @ParameterizedTest
  @CsvSource({"WEL_OB, 1111", "EL_OB, 0100", "L_OB, 0010", "WEL_AW, 0001"})
  void eachAlignmentWaitsForItsOwnSignOfProgress(Design design, String expected) {
    AtomicInteger actions = new AtomicInteger();
    Player player = new Player(design, seen -> Math.min(1, actions.incrementAndGet()));
    player.propose(subtask.status(), BOUND);
    subtask.clock += 1000;
    player.propose(subtask.status(), BOUND);
    List<Runnable> progress =
        List.of(
            () -> {},
            () -> subtask.clock += 1000,
            () -> subtask.time += 1000,
            () -> subtask.once(1, 1));
    StringBuilder acted = new StringBuilder();

    for (Runnable step : progress) {
      actions.set(0);
      step.run();
      player.propose(subtask.status(), BOUND);
      acted.append(actions);
    }

    assertThat(acted).hasToString(expected);
  }

  @Test
  void thePostersDStartsAtTheWindowSizeAndMovesByATenthOfIt() {
    Player player =
        new Player(Design.EL_OB, seen -> List.of(Action.values()).indexOf(Action.PACK_MORE));
    List<Long> seconds = new ArrayList<>();

    for (; subtask.clock < 12_000; subtask.clock += 1000) {
      seconds.add(player.propose(subtask.status(), BOUND).toSeconds());
    }

    assertThat(seconds).containsExactly(100L, 90L, 80L, 70L, 60L, 50L, 40L, 30L, 20L, 10L, 0L, 0L);
  }

  @Test
  void thePosterSeesTheLineThroughItsLastSevenSamples() {
    Environment poster = new PosterEnvironment();

    for (int second = 0; second <= 10; second++) {
      subtask.clock += 1000;
      subtask.time += 2000;
      subtask.records += 20_000L * second;
      subtask.latency = 300;
      poster.watch(subtask.status());
    }

    assertThat(poster.observe(subtask.status(), 0, BOUND))
        .containsExactly(new double[] {1, 4, 2, 8, 0, 0, 0, 0.3, 0, 1, 0, 0}, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"900, 3, 4, false", "900, 10, 34, false", "1200, 10, 30, false", "1400, 10, 0, true"})
  void thePosterRewardsPackingUnderTheBoundAndSurvival(
      long latency, long step, double reward, boolean lost) {
    Environment poster = new PosterEnvironment();
    PackingStatus before = subtask.status();
    subtask.unpackedShare -= 0.16;
    subtask.latency = latency;

    assertThat(30 * poster.reward(before, subtask.status(), step, BOUND))
        .isCloseTo(reward, within(1e-9));
    assertThat(poster.isLost(subtask.status(), BOUND)).isEqualTo(lost);
  }

  @Test
  void theUnitFreeDesignSeesAndDoesTheSameInAJobThatIsTenTimesFaster() {
    Environment design = new BudgetEnvironment();
    subtask.firing(400, 900).latency = 700;
    Subtask faster = new Subtask().firing(40, 90);
    faster.latency = 70;
    faster.bytes = 123;

    assertThat(design.observe(faster.status(), 7, ofMillis(100)))
        .containsExactly(design.observe(subtask.status(), 7, BOUND), within(1e-9));
    assertThat(design.idle(faster.status(), 7, ofMillis(100)))
        .isEqualTo(design.idle(subtask.status(), 7, BOUND))
        .isPositive();
  }
}
