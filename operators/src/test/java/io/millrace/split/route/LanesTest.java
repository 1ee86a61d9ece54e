package io.millrace.split.route;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.junit.jupiter.api.Test;

class LanesTest {
  @Property(tries = 200, seed = "1")
  void flinkSendsASaltedKeyToItsLane(
      @ForAll String id,
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(max = 500) int spareGroups) {
    int groups = count + spareGroups;
    Lanes lanes = new Lanes(count, groups);

    for (int lane = 0; lane < count; lane++) {
      Object key = Tuple2.of(id, lanes.saltToLane(Lanes.hash(id), lane));
      assertThat(KeyGroupRangeAssignment.assignKeyToParallelOperator(key, groups, count))
          .isEqualTo(lane);
    }
  }

  @Test
  void aShareIsTheSameKeyGroupAtAnyParallelism() {
    int salt = new Lanes(3, 32_768).saltToShare(Lanes.hash("id"), 1, 4);

    assertThat(new Lanes(700, 32_768).saltToShare(Lanes.hash("id"), 1, 4)).isEqualTo(salt);
    assertThat(KeyGroupRangeAssignment.assignToKeyGroup(Tuple2.of("id", salt), 32_768))
        .isEqualTo(8192);
  }
}
