package io.millrace.flink;

import static io.millrace.flink.TestCluster.snapshotOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.Operator.Trait;
import io.millrace.job.Snapshot;
import io.millrace.job.WindowSample;
import io.millrace.pack.Threshold;
import io.millrace.window.TimeWindows;
import io.millrace.window.Windows;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.junit.jupiter.api.Test;

/** What the windows report is what Millrace reads, and it knows Flink's own under any name. */
class WindowContractTest {
  private static final int KEYS = 20;
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);
  private static final String PACKED = "packed: a.b, c&d";

  @Test
  void theStateOfEveryWindowOperatorIsRead() throws Exception {
    try (TestCluster cluster = new TestCluster(2, Map.of())) {
      FlinkJob job = cluster.engineOf(cluster.submit("windows", WindowContractTest::define));

      Snapshot snapshot = snapshotOf(job, WindowContractTest::hasEveryKey);

      WindowSample plain = windows(snapshot, "plain").orElseThrow();
      assertThat(plain.stateBytes()).isGreaterThan(100.0 * KEYS);
      assertThat(plain.packing()).isEmpty();
      assertThat(windows(snapshot, PACKED).flatMap(WindowSample::packing))
          .hasValue(new WindowSample.Packing(1, Optional.of(HOUR)));
      assertThat(windows(snapshot, "never").flatMap(WindowSample::packing))
          .hasValue(new WindowSample.Packing(1, Optional.empty()));
      assertThat(windows(snapshot, "sliding")).isEmpty();
      assertThat(traits(snapshot, "sliding"))
          .containsExactlyInAnyOrder(Trait.SLIDING_WINDOW, Trait.EVENT_TIME);
      assertThat(traits(snapshot, "all")).containsExactly(Trait.UNKEYED_WINDOW);
      assertThat(traits(snapshot, "plain")).doesNotContain(Trait.SLIDING_WINDOW);
    }
  }

  private static void define(StreamExecutionEnvironment env) {
    KeyedStream<Integer, Integer> keys =
        Load.of(new Rate.Constant(200))
            .withKeys(new Keys.Uniform(KEYS))
            .addTo(env, "events")
            .map(Event::key, Types.INT)
            .keyBy(key -> key, Types.INT);
    keep(Windows.sliding(keys, DAY, HOUR), "plain");
    keep(Windows.sliding(keys, DAY, HOUR).packAfter(HOUR), PACKED);
    keep(Windows.sliding(keys, DAY, HOUR).packAfter(Threshold.NEVER), "never");
    keys.window(SlidingEventTimeWindows.of(DAY, HOUR)).reduce(Integer::sum).name("sliding");
    keys.windowAll(TumblingProcessingTimeWindows.of(HOUR))
        .reduce(Integer::sum)
        .name("all")
        .sinkTo(new DiscardingSink<>());
  }

  private static void keep(TimeWindows<Integer, Integer> windows, String name) {
    windows.apply((key, window, records, out) -> out.collect(key), Types.INT).name(name);
  }

  private static boolean hasEveryKey(Snapshot snapshot) {
    return Stream.of("plain", PACKED, "never")
        .allMatch(name -> windows(snapshot, name).filter(it -> it.keys() == KEYS).isPresent());
  }

  private static Optional<WindowSample> windows(Snapshot snapshot, String name) {
    return snapshot.operator(snapshot.graph().find(name).get(0).id()).windows();
  }

  private static Set<Trait> traits(Snapshot snapshot, String name) {
    return snapshot.graph().find(name).get(0).traits();
  }
}
