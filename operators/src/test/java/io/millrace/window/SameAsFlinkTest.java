package io.millrace.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.window.operator.Definition.Measure;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Random windows, types, functions and input give what Flink's own operator gives. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class SameAsFlinkTest {
  @Property(tries = 400, seed = "1")
  void inEventTime(@ForAll long seed) throws Exception {
    compare(Scenario.random(seed, Measure.EVENT_TIME), Backend.HEAP);
  }

  @Property(tries = 80, seed = "2")
  void inProcessingTime(@ForAll long seed) throws Exception {
    compare(Scenario.random(seed, Measure.PROCESSING_TIME), Backend.HEAP);
  }

  @Property(tries = 80, seed = "3")
  void byCount(@ForAll long seed) throws Exception {
    compare(Scenario.random(seed, Measure.COUNT), Backend.HEAP);
  }

  @Property(tries = 40, seed = "4")
  void underRocksDbWithEitherTimerFactory(
      @ForAll long seed, @ForAll Measure measure, @ForAll boolean heapTimers) throws Exception {
    Backend backend = heapTimers ? Backend.ROCKSDB_WITH_HEAP_TIMERS : Backend.ROCKSDB;
    compare(Scenario.random(seed, measure), backend);
  }

  private static void compare(Scenario<?, ?> scenario, Backend backend) throws Exception {
    List<String> expected = scenario.runFlink();
    List<String> actual = scenario.runMillrace(backend, 2);
    int line = Arrays.mismatch(expected.toArray(), actual.toArray());
    if (line >= 0) {
      assertThat(actual.get(line))
          .as("line %d of %s", line, scenario)
          .isEqualTo(expected.get(line));
    }
  }
}
