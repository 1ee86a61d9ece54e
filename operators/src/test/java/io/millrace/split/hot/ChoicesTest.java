package io.millrace.split.hot;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.split.route.Lanes;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChoicesTest {
  private final Random random = new Random(1);
  private final Lanes eight = new Lanes(8, 128);
  private final Choices choices = new Choices(eight, 0);

  @Property(tries = 30, seed = "1")
  void theBusiestLaneStaysNearTheMeanUnderAnySkew(
      @ForAll @IntRange(min = 2, max = 32) int count,
      @ForAll @IntRange(min = 1, max = 12) int hotKeys,
      @ForAll @IntRange(min = 30, max = 100) int hotPercent) {
    Lanes lanes = new Lanes(count, 1024);
    Choices chooser = new Choices(lanes, 0);
    int[] loads = new int[count];
    int perLane = 10_000;

    for (int i = 0; i < count * perLane; i++) {
      int hash = random.nextInt(100) < hotPercent ? random.nextInt(hotKeys) : random.nextInt();
      loads[lanes.laneOf(hash + chooser.salt(hash))]++;
    }

    assertThat(Arrays.stream(loads).max().orElseThrow()).isLessThan(perLane * 110 / 100);
  }

  @Test
  void evenKeysAreLeftWhole() {
    assertThat(random.ints(200_000, 0, 1000).map(choices::salt)).containsOnly(0);
  }

  @Test
  void aWarmKeyTakesOnlyTheLanesThatItNeeds() {
    assertThat(lanesTaken(7, 3)).hasSizeBetween(2, 4).contains(eight.laneOf(7));
  }

  @Test
  void aKeyThatCoolsGoesHomeAndTheNextIsSplit() {
    assertThat(lanesTaken(1, 40)).hasSizeGreaterThan(4);
    assertThat(lanesTaken(2, 40)).hasSizeGreaterThan(4);

    assertThat(choices.salt(1)).isZero();
    assertThat(choices.hotKeys()).isOne();
  }

  /** The lanes of a key that has so many percent of 30,000 records. */
  private Set<Integer> lanesTaken(int hot, int percent) {
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < 30_000; i++) {
      if (random.nextInt(100) < percent) {
        taken.add(eight.laneOf(hot + choices.salt(hot)));
      } else {
        choices.salt(random.nextInt());
      }
    }
    return taken;
  }
}
