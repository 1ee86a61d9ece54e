package io.millrace.bench.autopilot;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.bench.autopilot.Accuracy.Phase;
import io.millrace.bench.autopilot.jobs.DelaySink.Delivery;
import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.bench.figure.Figure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class TrialResultTest {
  private static final int NO_OUTPUT = -1;

  @Test
  void aSecondsDelayIsIts95thPercentile() {
    List<Delivery> deliveries = new ArrayList<>();
    for (int delay = 1; delay <= 100; delay++) {
      deliveries.add(new Delivery(0, delay));
    }
    assertThat(new MeasuredDelay(deliveries).inSecond(0)).contains(Duration.ofMillis(95));
  }

  @Test
  void recoveryEndsWithTheLastLateSecond() {
    TrialResult result = result(TrialResultTest::hump, Map.of(0, 2, 10, 3, 28, 12, 40, 8));

    assertThat(result.recoverySeconds()).hasValue(9);
    assertThat(result.rescalesAfterStep()).isEqualTo(2);
    assertThat(result.settledSlots()).hasValue(8);
  }

  @Test
  void aSecondWithoutOutputIsLate() {
    TrialResult result = result(second -> second == 50 ? NO_OUTPUT : 100, Map.of(0, 2));
    assertThat(result.recoverySeconds()).hasValue(26);
  }

  @Test
  void aJobThatIsRescaledNearTheEndHasNotSettled() {
    assertThat(result(TrialResultTest::hump, Map.of(0, 2, 75, 8)).settledSlots()).isEmpty();
  }

  @Test
  void millraceMissesItsTargetsWhenNeitherControllerRecovers() {
    Optional<TrialResult> late =
        Optional.of(result(second -> second < 25 ? 100 : 9000, Map.of(0, 2)));

    assertThat(new Comparison(SteppedJob.CHAIN, late, late, late).figures())
        .filteredOn(Figure::met)
        .extracting(Figure::name)
        .containsExactly("chain: rescales after the step");
  }

  @Test
  void estimatesAreJudgedInThePhaseOfTheMeasuredDelay() {
    TrialResult result =
        result(
            TrialResultTest::hump,
            Map.of(0, 2),
            estimate(10, 350),
            estimate(11, 351),
            estimate(28, 3600),
            estimate(32, 2399));

    assertThat(Accuracy.of(result, Phase.STEADY)).isEqualTo(new Accuracy(2, 1));
    assertThat(Accuracy.of(result, Phase.BUILDING)).isEqualTo(new Accuracy(1, 1));
    assertThat(Accuracy.of(result, Phase.DRAINING)).isEqualTo(new Accuracy(1, 0));
  }

  /** Climbs by a second a second from the step at 25 to 5 s at 30, and is back at 35. */
  private static int hump(int second) {
    return Math.max(100, 5000 - 1000 * Math.abs(second - 30));
  }

  private static Estimate estimate(int second, int millis) {
    return new Estimate(Instant.ofEpochSecond(second).plusMillis(500), Duration.ofMillis(millis));
  }

  /** One record arrives in the middle of each second. */
  private static TrialResult result(
      IntUnaryOperator delayInSecond,
      Map<Integer, Integer> slotsFromSecond,
      Estimate... estimates) {
    List<Delivery> deliveries = new ArrayList<>(List.of(new Delivery(0, 0)));
    for (int second = 0; second < Trial.SECONDS; second++) {
      long arrived = 1000L * second + 500;
      if (delayInSecond.applyAsInt(second) != NO_OUTPUT) {
        deliveries.add(new Delivery(arrived - delayInSecond.applyAsInt(second), arrived));
      }
    }
    TreeMap<Instant, List<Integer>> layouts = new TreeMap<>();
    slotsFromSecond.forEach(
        (second, slots) -> layouts.put(Instant.ofEpochSecond(second), List.of(1, slots)));
    return new TrialResult(
        new MeasuredDelay(deliveries), layouts, List.of(estimates), Trial.SECONDS);
  }
}
