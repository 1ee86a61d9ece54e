package io.millrace.split;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.split.Cluster.Checkpoints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole jobs on random input, beside the sequential job. */
class SameAsSequentialTest {
  private static final int RECORDS = 15_000;

  @RegisterExtension static final Cluster CLUSTER = new Cluster();

  @AfterEach
  void release() {
    Pace.set(Pace.Slow.NOTHING);
  }

  /**
   * A rescale loses the watermarks in flight, so only aligned checkpoints fix which records are
   * late.
   */
  @ParameterizedTest
  @EnumSource(Way.class)
  void alignedCheckpointsCarryEveryResultThroughAFailureAndRescales(Way way) throws Exception {
    Event.Input input = new Event.Input(way.seed(), RECORDS, way.hasWindows());
    List<String> ours = disturbed(way.split(input.on(Cluster.job(2, Checkpoints.ALIGNED))));

    assertSame(ours, sequential(way, input), way.keepsOrder());
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void unalignedCheckpointsCarryEveryResultThroughAFailureAndRescales(Way way) throws Exception {
    Event.Input input = new Event.Input(10 + way.seed(), RECORDS, false);
    List<String> ours = disturbed(way.split(input.on(Cluster.job(2, Checkpoints.UNALIGNED))));

    assertSame(ours, sequential(way, input), way.keepsOrder());
  }

  /** Flink's own windows lose records when their input is rescaled with watermarks in flight. */
  @ParameterizedTest
  @CsvSource({
    "HOT_KEYS, ALIGNED, Rescaled",
    "HOT_KEYS, UNALIGNED, Fixed",
    "BATCHES, ALIGNED, Rescaled"
  })
  void windowsTakeAParallelInput(Way way, Checkpoints checkpoints, String inputName)
      throws Exception {
    Event.Input input = new Event.Input(20 + way.seed(), RECORDS, false);
    List<String> ours = disturbed(way.split(spread(input, checkpoints).name(inputName)));

    List<String> expected = new ArrayList<>(sequential(way, input));
    expected.removeIf(line -> line.startsWith("in order"));
    assertSame(ours, expected, way == Way.BATCHES);
  }

  @Test
  void recordsInFlightOutliveTheSubtaskThatNumberedThem() throws Exception {
    Event.Input input = new Event.Input(31, RECORDS, false);
    List<String> ours = disturbed(Way.ORDERED.split(spread(input, Checkpoints.UNALIGNED)));

    assertSame(withoutLateness(ours), sequential(Way.ORDERED, input), false);
  }

  @Test
  void eachKeyOfAKeyedInputStaysInOrderWhenItMovesToAnotherSubtask() throws Exception {
    Event.Input input = new Event.Input(30, RECORDS, false);
    List<String> ours = disturbed(Way.ORDERED.split(spread(input, Checkpoints.ALIGNED)));

    var byKey =
        Collectors.groupingBy(
            (String line) ->
                input.event(Long.parseLong(line.substring(0, line.indexOf('/')))).key());
    assertThat(ours.stream().collect(byKey))
        .isEqualTo(sequential(Way.ORDERED, input).stream().collect(byKey));
  }

  @ParameterizedTest
  @EnumSource(names = {"ALIGNED", "UNALIGNED"})
  void everyRecordIsEitherKeptOrShed(Checkpoints checkpoints) throws Exception {
    Event.Input input = new Event.Input(40, RECORDS, false);
    Shed<Event> kept =
        Splits.shed(input.on(Cluster.job(2, checkpoints)), Duration.ofMillis(50), Event::key);
    DataStream<String> served =
        kept.map(
            event -> {
              Pace.atWorker(1);
              LockSupport.parkNanos(200_000);
              return "kept " + event.number();
            });
    DataStream<String> dropped =
        kept.dropped()
            .map(
                event -> {
                  Pace.atWorker(1);
                  return "shed " + event.number();
                });

    List<String> ours = disturbed(served.rebalance().union(dropped.rebalance()));

    assertThat(ours)
        .anyMatch(line -> line.startsWith("kept"))
        .anyMatch(line -> line.startsWith("shed"));
    assertSame(
        withoutLateness(ours).stream().map(line -> line.substring("kept ".length())).toList(),
        CLUSTER.run(input.on(Cluster.job(1, Checkpoints.NONE)).map(event -> "" + event.number())),
        false);
  }

  @Test
  void aStalledWorkerStopsTheInputRatherThanFillTheMerger() throws Exception {
    int records = 100_000;
    DataStream<Long> numbers =
        Cluster.job(3, Checkpoints.NONE).fromSequence(0, records - 1).setParallelism(1);
    Cluster.Running job = CLUSTER.submit(Splits.ordered(numbers).map(new Stalling()));

    AtomicLong before = new AtomicLong();
    Cluster.patiently()
        .during(Duration.ofMillis(300))
        .until(
            () ->
                Stalling.PASSED.get() > 0
                    && before.getAndSet(Stalling.PASSED.get()) == before.get());
    Stalling.GO_ON.countDown();

    assertThat(before.get()).isLessThan(records / 10);
    assertThat(job.results()).hasSize(records);
  }

  /** Fails a worker, grows the job in place and shrinks it, each time from a fresh checkpoint. */
  private static List<String> disturbed(DataStream<String> results) throws Exception {
    boolean unaligned = results.getExecutionEnvironment().isUnalignedCheckpointsEnabled();
    Pace.set(unaligned ? Pace.Slow.WORKERS : Pace.Slow.SOURCE);
    Cluster.Running job = CLUSTER.submit(results);
    Pace.advance(1000);
    job.awaitCheckpoint();
    Pace.failAWorker();
    for (int parallelism : List.of(5, 3)) {
      Pace.advance(1000);
      job.awaitCheckpoint();
      assertThat(job.inFlightBytes() > 0).as("records were caught in flight").isEqualTo(unaligned);
      job.rescale(parallelism);
    }
    Pace.set(Pace.Slow.NOTHING);
    return job.results();
  }

  /** A keyed, parallel input, in a job on RocksDB. */
  private static SingleOutputStreamOperator<Event> spread(
      Event.Input input, Checkpoints checkpoints) {
    StreamExecutionEnvironment job = Cluster.job(2, checkpoints);
    job.configure(Configuration.fromMap(Map.of("state.backend.type", "rocksdb")));
    return input.on(job).keyBy(Event::key).filter(event -> true);
  }

  private static List<String> withoutLateness(List<String> lines) {
    return lines.stream().map(line -> line.replace(Recorder.LATE, "")).toList();
  }

  private static List<String> sequential(Way way, Event.Input input) throws Exception {
    return CLUSTER.run(way.sequential(input.on(Cluster.job(1, Checkpoints.NONE))));
  }

  /** Names the first difference, since the lists are too long to print. */
  private static void assertSame(List<String> ours, List<String> expected, boolean inOrder) {
    List<String> left = inOrder ? ours : ours.stream().sorted().toList();
    List<String> right = inOrder ? expected : expected.stream().sorted().toList();
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      assertThat(left.get(i))
          .as("result %d of %d, for %d", i, left.size(), right.size())
          .isEqualTo(right.get(i));
    }
    assertThat(left.size()).isEqualTo(right.size()).isGreaterThan(100);
  }

  private static final class Stalling implements MapFunction<Long, String> {
    static final AtomicLong PASSED = new AtomicLong();
    static final CountDownLatch GO_ON = new CountDownLatch(1);

    @Override
    public String map(Long number) throws InterruptedException {
      if (number == 0) {
        GO_ON.await();
      }
      PASSED.incrementAndGet();
      return number.toString();
    }
  }
}
