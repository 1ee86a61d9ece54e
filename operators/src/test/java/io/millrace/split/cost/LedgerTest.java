package io.millrace.split.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest {
  @Property(tries = 100, seed = "1")
  void noLaneGetsMoreThanOneRecordAhead(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 20) int lanes) {
    Ledger ledger = new Ledger(lanes);
    double[] costs = new Random(seed).doubles(500).map(draw -> 1 / (1.001 - draw)).toArray();
    double[] work = new double[lanes];

    for (double cost : costs) {
      double least = Arrays.stream(work).min().orElseThrow();
      int lane = ledger.assign(cost);
      assertThat(work[lane]).isLessThan(least + 1e-6);
      work[lane] += cost;
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 5})
  void equalCostsTakeTurns(double cost) {
    Ledger ledger = new Ledger(3);

    assertThat(IntStream.range(0, 6).map(i -> ledger.assign(cost)))
        .containsExactly(1, 2, 0, 1, 2, 0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
  void aCostThatIsNoAmountIsRefused(double cost) {
    assertThatThrownBy(() -> new Ledger(2).assign(cost)).hasMessageContaining("returned " + cost);
  }
}
