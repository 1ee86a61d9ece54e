package io.millrace.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.util.OperatorSnapshotUtil;
import org.apache.flink.util.StateMigrationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a savepoint's windows may and may not be restored into. */
class RestoreTest {
  private static final Duration SIZE = Duration.ofMillis(100);
  private static final Duration SLIDE = Duration.ofMillis(10);

  @ParameterizedTest
  @EnumSource(Backend.class)
  void flinksOwnWindowStateIsRefused(Backend backend) throws Exception {
    Rig.Saved saved = save(Usage.APPLY.on(flinkWindows(), Kind.POJO), backend);

    assertThatThrownBy(() -> restore(Usage.APPLY.on(windows(), Kind.POJO), backend, saved))
        .hasMessageContaining("Flink's own window state");
  }

  @Test
  void flinkRefusesOurStateRatherThanLoseIt() throws Exception {
    Rig.Saved saved = save(Usage.APPLY.on(windows(), Kind.POJO), Backend.HEAP);

    assertThatThrownBy(
            () -> restore(Usage.APPLY.on(flinkWindows(), Kind.POJO), Backend.HEAP, saved))
        .isInstanceOf(StateMigrationException.class);
  }

  @Test
  void otherWindowsAreRefused() throws Exception {
    Rig.Saved saved = save(Usage.AGGREGATE.on(windows(), Kind.POJO), Backend.HEAP);
    List<DataStream<String>> others =
        List.of(
            Usage.AGGREGATE.on(
                Windows.sliding(Kind.POJO.stream(), SIZE.plus(SLIDE), SLIDE), Kind.POJO),
            Usage.AGGREGATE.on(Windows.tumbling(Kind.POJO.stream(), SIZE), Kind.POJO),
            Usage.AGGREGATE.on(windows().inProcessingTime(), Kind.POJO),
            Usage.AGGREGATE.on(Windows.count(Kind.POJO.stream(), 100, 10), Kind.POJO),
            Usage.MERGEABLE.on(windows().allowedLateness(SLIDE), Kind.POJO),
            Usage.APPLY.on(windows(), Kind.POJO));

    for (DataStream<String> other : others) {
      assertThatThrownBy(() -> restore(other, Backend.HEAP, saved))
          .hasMessageContaining("savepoint holds event-time windows of size 100, slide 10")
          .hasMessageContaining("Windows.handOver");
    }
  }

  @Test
  void anotherAccumulatorTypeIsRefused() throws Exception {
    Rig.Saved saved = save(Usage.AGGREGATE.on(windows(), Kind.POJO), Backend.HEAP);
    @SuppressWarnings("unchecked") // The wrong type is the point.
    var wrong = (TypeInformation<long[]>) Types.PRIMITIVE_ARRAY(Types.INT);
    DataStream<Long> changed =
        windows().aggregate(new Usage.InOrder<>(Kind.POJO), wrong, Types.LONG);

    assertThatThrownBy(() -> restore(changed, Backend.HEAP, saved))
        .hasMessageContaining("written with another type than int[]");
  }

  @Test
  void everyOneOfManyKeysIsRestored() throws Exception {
    int keys = 12_400;
    DataStream<String> results =
        Usage.APPLY.on(Windows.tumbling(Kind.POJO.stream(), SIZE), Kind.POJO);
    Rig before = new Rig(results);
    for (int key = 0; key < keys; key++) {
      before.record(Kind.POJO.maker().make(key, 1), 0);
    }
    Rig after = new Rig(results, Backend.HEAP, false, 1, before.beginSnapshot().call());
    after.watermark(Long.MAX_VALUE);

    assertThat(after.takeOutput()).hasSize(keys).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void aCanonicalSavepointOfTheHeapBackendOpensUnderEveryBackend(Backend backend) throws Exception {
    Rig running = fill(new Rig(withLateness(Usage.AGGREGATE)));
    Rig restored = new Rig(withLateness(Usage.AGGREGATE), backend, false, 2, running.savepoint());

    assertThat(finish(restored)).isNotEmpty().containsExactlyInAnyOrderElementsOf(finish(running));
  }

  /** The files were written by {@link #main}, and must never be written again. */
  @ParameterizedTest
  @EnumSource(names = {"AGGREGATE", "MERGEABLE", "READY_MADE", "PROCESS"})
  void formatOneOpensWhole(Usage usage) throws Exception {
    String file = Path.of(getClass().getResource(fixture(usage)).toURI()).toString();
    Rig.Saved saved = new Rig.Saved(OperatorSnapshotUtil.readStateHandle(file), 1);
    Rig restored = new Rig(withLateness(usage), Backend.HEAP, false, 2, saved);
    Rig flink = fill(new Rig(usage.on(flinkWindows().allowedLateness(SIZE), Kind.POJO)));

    assertThat(finish(restored))
        .hasSizeGreaterThan(30)
        .containsExactlyInAnyOrderElementsOf(finish(flink));
  }

  /** Writes the fixtures of the current format into a folder. */
  public static void main(String[] folder) throws Exception {
    for (Usage usage : List.of(Usage.AGGREGATE, Usage.MERGEABLE, Usage.READY_MADE, Usage.PROCESS)) {
      OperatorSnapshotUtil.writeStateHandle(
          save(withLateness(usage), Backend.HEAP).state(),
          Path.of(folder[0], fixture(usage)).toString());
    }
  }

  private static String fixture(Usage usage) {
    return "format-1-" + usage.name().toLowerCase(Locale.ROOT) + ".state";
  }

  private static DataStream<String> withLateness(Usage usage) {
    return usage.on(windows().allowedLateness(SIZE), Kind.POJO);
  }

  private static List<String> finish(Rig rig) throws Exception {
    rig.record(Kind.POJO.maker().make(0, 1), 0);
    rig.record(Kind.POJO.maker().make(1, 2), 150);
    rig.watermark(Long.MAX_VALUE);
    List<String> output = rig.takeOutput();
    rig.close();
    return output;
  }

  private static Rig fill(Rig rig) throws Exception {
    for (int time = 0; time < 250; time++) {
      rig.record(Kind.POJO.maker().make(time % 10 == 0 ? 1 : 0, time), time);
    }
    rig.watermark(220);
    rig.takeOutput();
    return rig;
  }

  private static Rig.Saved save(DataStream<String> results, Backend backend) throws Exception {
    Rig rig = fill(new Rig(results, backend, false, 1, null));
    Rig.Saved saved = rig.beginSnapshot().call();
    rig.close();
    return saved;
  }

  private static void restore(DataStream<?> results, Backend backend, Rig.Saved saved)
      throws Exception {
    new Rig(results, backend, false, 1, saved).close();
  }

  private static TimeWindows<Kind.Reading, String> windows() {
    return Windows.sliding(Kind.POJO.stream(), SIZE, SLIDE);
  }

  private static WindowedStream<Kind.Reading, String, TimeWindow> flinkWindows() {
    return Kind.POJO.stream().window(SlidingEventTimeWindows.of(SIZE, SLIDE));
  }
}
