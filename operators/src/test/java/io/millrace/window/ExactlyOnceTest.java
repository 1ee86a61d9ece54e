package io.millrace.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole jobs on a MiniCluster. */
class ExactlyOnceTest {
  private static final int RECORDS = 20_000;
  private static final Duration SIZE = Duration.ofMillis(700);
  private static final Duration SLIDE = Duration.ofMillis(200);
  private static final Kind<Tuple3<Long, Long, String>, Long> KIND = Kind.TUPLE;
  private static final AtomicBoolean FAILED = new AtomicBoolean();

  @ParameterizedTest
  @CsvSource({
    "HEAP, false, MERGEABLE",
    "HEAP, true, MERGEABLE",
    "HEAP, true, APPLY",
    "ROCKSDB, true, MERGEABLE",
    "ROCKSDB_WITH_HEAP_TIMERS, false, APPLY"
  })
  void aFailureInMidStreamChangesNoResult(Backend backend, boolean unaligned, Usage usage)
      throws Exception {
    Configuration settings = backend.settings();
    settings.setString("execution.checkpointing.interval", "50ms");
    settings.setString("execution.checkpointing.unaligned.enabled", String.valueOf(unaligned));
    settings.setString("restart-strategy.type", "fixed-delay");
    settings.setString("restart-strategy.fixed-delay.delay", "0s");
    FAILED.set(false);

    TimeWindows<Tuple3<Long, Long, String>, Long> windows =
        Windows.sliding(input(settings), SIZE, SLIDE);
    List<String> ours =
        collect(usage.on(usage.keepsRecords() ? windows.packAfter(Duration.ZERO) : windows, KIND));

    assertThat(FAILED).isTrue();
    assertThat(ours).isNotEmpty().isEqualTo(collect(usage.on(flinkWindows(), KIND)));
  }

  @Test
  void aHandOverTakesEachWindowFromOneOperator() throws Exception {
    FAILED.set(true);
    KeyedStream<Tuple3<Long, Long, String>, Long> keyed = input(new Configuration());
    // The replacement misses the early records, as it does when it joins a running job.
    var joinedLate = keyed.filter(record -> record.f1 >= 4000).keyBy(KIND.key(), Types.LONG);
    DataStream<String> handedOver =
        Windows.handOver(
            Usage.MERGEABLE.on(keyed.window(SlidingEventTimeWindows.of(SIZE, SLIDE)), KIND),
            Usage.MERGEABLE.on(Windows.sliding(joinedLate, SIZE, SLIDE), KIND),
            Instant.ofEpochMilli(4000).plus(SIZE));

    assertThat(collect(handedOver)).isEqualTo(collect(Usage.MERGEABLE.on(flinkWindows(), KIND)));
  }

  @Test
  void batchModeIsRefused() {
    FAILED.set(true);
    var keyed = input(Configuration.fromMap(Map.of("execution.runtime-mode", "BATCH")));

    assertThatThrownBy(() -> collect(Usage.APPLY.on(Windows.tumbling(keyed, SIZE), KIND)))
        .hasStackTraceContaining("do not run in BATCH mode");
  }

  private static WindowedStream<Tuple3<Long, Long, String>, Long, TimeWindow> flinkWindows() {
    return input(new Configuration()).window(SlidingEventTimeWindows.of(SIZE, SLIDE));
  }

  /** Each key passes through one of two subtasks, so that its records have one order. */
  private static KeyedStream<Tuple3<Long, Long, String>, Long> input(Configuration settings) {
    for (String address :
        List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")) {
      settings.setString(address, "127.0.0.1");
    }
    return StreamExecutionEnvironment.createLocalEnvironment(2, settings)
        .fromSequence(0, RECORDS)
        .setParallelism(1)
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Long>forGenerator(context -> new EveryHundred())
                .withTimestampAssigner((number, unused) -> number))
        .map(new FailOnce(), KIND.type())
        .setParallelism(1)
        .keyBy(KIND.key(), KIND.keyType())
        .map(record -> record, KIND.type())
        .keyBy(KIND.key(), KIND.keyType());
  }

  @SuppressWarnings("try") // The iterator's close() may throw anything.
  private static List<String> collect(DataStream<String> results) throws Exception {
    List<String> lines = new ArrayList<>();
    try (var iterator = results.executeAndCollect()) {
      iterator.forEachRemaining(lines::add);
    }
    Collections.sort(lines);
    return lines;
  }

  private static final class EveryHundred implements WatermarkGenerator<Long> {
    @Override
    public void onEvent(Long number, long timestamp, WatermarkOutput out) {
      if (timestamp % 100 == 0) {
        out.emitWatermark(new org.apache.flink.api.common.eventtime.Watermark(timestamp - 1));
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput out) {}
  }

  /** Crawls from the 2,000th record until two more checkpoints have completed, then fails. */
  private static final class FailOnce
      implements MapFunction<Long, Tuple3<Long, Long, String>>, CheckpointListener {
    private int seen;
    private int checkpoints;

    @Override
    public Tuple3<Long, Long, String> map(Long number) {
      if (++seen > 2000 && !FAILED.get()) {
        if (checkpoints >= 2 && FAILED.compareAndSet(false, true)) {
          throw new IllegalStateException("The planned failure");
        }
        LockSupport.parkNanos(10_000_000);
      }
      return KIND.maker().make((int) (number % 13), number);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      checkpoints += seen > 2000 ? 1 : 0;
    }
  }
}
