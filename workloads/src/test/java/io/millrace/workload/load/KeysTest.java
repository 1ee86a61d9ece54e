package io.millrace.workload.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeysTest {
  private static final Load LOAD = Load.of(new Rate.Constant(1));

  @Test
  void uniformKeysAreEquallyFrequent() {
    assertShares(new Keys.Uniform(4), 0.25, 0.25, 0.25, 0.25);
  }

  @Test
  void zipfKeysFallWithTheirRank() {
    assertShares(new Keys.Zipf(4, 1), 0.48, 0.24, 0.16, 0.12);
  }

  @Test
  void theTopKeyHasItsShareAndTheOthersSplitTheRest() {
    assertShares(new Keys.Hot(4, 0.4), 0.4, 0.2, 0.2, 0.2);
    assertShares(new Keys.Hot(2, 1), 1, 0);
  }

  @Test
  void theSeedDecidesTheKeys() {
    assertThat(keys(LOAD.withSeed(1), 20))
        .isEqualTo(keys(LOAD.withSeed(1), 20))
        .isNotEqualTo(keys(LOAD.withSeed(2), 20));
  }

  private static void assertShares(Keys keys, double... expected) {
    int draws = 100_000;
    double[] shares = new double[keys.count()];
    keys(LOAD.withKeys(keys), draws).forEach(key -> shares[key] += 1.0 / draws);
    assertThat(shares).containsExactly(expected, within(0.01));
  }

  private static List<Integer> keys(Load load, int count) {
    return LongStream.range(0, count).mapToObj(new Timetable(load)::key).toList();
  }
}
