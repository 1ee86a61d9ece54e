package io.millrace.split.hot;

import io.millrace.split.route.Lanes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.flink.util.MathUtils;

/**
 * Chooses a lane for each record of one upstream subtask.
 *
 * <p>A key stays in its home lane until it makes up a tenth of a lane's fair share in a random
 * sample. It then takes the less loaded of two lanes (partial key grouping; Nasir and others,
 * 2015), and gets one more choice whenever all of its own are overloaded (after their D-Choices,
 * 2016). Counts and loads fade with each round of sampling, so a key that has cooled goes home
 * again.
 *
 * <p>Keys are known by their hash codes. Two that share one share a home too, and are best split
 * together.
 */
final class Choices {
  private static final int ONE_SAMPLE_IN = 4;
  private static final int SAMPLES_PER_LANE = 200;
  private static final int SAMPLES_TO_BE_HOT = SAMPLES_PER_LANE / 10;
  private static final double TOLERANCE = 1.05;
  private static final int TOLERATED_RECORDS = 8;

  private final Lanes lanes;
  private final SplittableRandom random;
  private final Map<Integer, Integer> sample = new HashMap<>();

  /** How many choices each hot key has. */
  private final Map<Integer, Integer> widths = new HashMap<>();

  private final long[] loads;
  private long totalLoad;
  private int sampled;

  Choices(Lanes lanes, long seed) {
    this.lanes = lanes;
    this.random = new SplittableRandom(seed);
    this.loads = new long[lanes.count()];
  }

  int hotKeys() {
    return widths.size();
  }

  /** What to add to the hash code of the next record's key: zero to leave it at home. */
  int salt(int hash) {
    if (loads.length == 1) {
      return 0;
    }
    if (random.nextInt(ONE_SAMPLE_IN) == 0) {
      count(hash);
    }
    int home = lanes.laneOf(hash);
    Integer width = widths.isEmpty() ? null : widths.get(hash);
    int lane = width == null ? home : leastLoaded(hash, home, width);
    loads[lane]++;
    totalLoad++;
    return lane == home ? 0 : lanes.saltToLane(hash, lane);
  }

  private int leastLoaded(int hash, int home, int width) {
    int others = loads.length - 1;
    int first = MathUtils.murmurHash(~hash) % others;
    int best = home;
    for (int choice = 1; choice < width; choice++) {
      int lane = (home + 1 + (first + choice) % others) % loads.length;
      best = loads[lane] < loads[best] ? lane : best;
    }
    if (loads[best] > TOLERANCE * totalLoad / loads.length + TOLERATED_RECORDS) {
      widths.put(hash, Math.min(width + 1, loads.length));
    }
    return best;
  }

  private void count(int hash) {
    if (sample.merge(hash, 1, Integer::sum) == SAMPLES_TO_BE_HOT) {
      widths.putIfAbsent(hash, 2);
    }
    if (++sampled == SAMPLES_PER_LANE * loads.length) {
      widths.keySet().removeIf(hot -> sample.getOrDefault(hot, 0) < SAMPLES_TO_BE_HOT / 2);
      widths.replaceAll((hot, width) -> Math.max(2, width - 1));
      Arrays.setAll(loads, lane -> loads[lane] / 2);
      totalLoad = Arrays.stream(loads).sum();
      sample.clear();
      sampled = 0;
    }
  }
}
