package io.millrace.workload.load;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.workload.stage.CountStage;
import io.millrace.workload.stage.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadSourceTest {
  private static final Map<Long, Event> SEEN = new ConcurrentSkipListMap<>();
  private static final Map<Integer, Long> COUNTS = new ConcurrentHashMap<>();
  private static final CountDownLatch NEVER = new CountDownLatch(1);
  private static LoopbackCluster cluster;

  @BeforeAll
  static void startFlink() throws Exception {
    cluster = new LoopbackCluster();
  }

  @AfterEach
  void endJobs() throws Exception {
    for (var job : cluster.flink.listJobs().get()) {
      if (!job.getJobState().isTerminalState()) {
        cluster.flink.cancelJob(job.getJobId()).join();
        cluster.flink.requestJobResult(job.getJobId()).join();
      }
    }
    SEEN.clear();
    COUNTS.clear();
  }

  @AfterAll
  static void stopFlink() throws Exception {
    cluster.stop();
  }

  @Test
  void rescalesAndASavepointLoseNothingAndRepeatNothing(@TempDir Path savepoints) throws Exception {
    Load load = Load.of(new Rate.Constant(1000)).withKeys(new Keys.Uniform(50)).withPartitions(7);
    JobGraph job = job(load, 1, LoadSourceTest::countPerKey);
    cluster.submit(job);
    awaitPartitionsPerReader(job, 7);
    cluster.rescale(job, 4);
    awaitPartitionsPerReader(job, 2, 2, 2, 1);
    cluster.rescale(job, 2);
    awaitPartitionsPerReader(job, 4, 3);
    String savepoint =
        cluster
            .flink
            .stopWithSavepoint(
                job.getJobID(), savepoints.toString(), false, SavepointFormatType.CANONICAL)
            .get();

    long records = SEEN.keySet().stream().reduce(0L, Math::max) + 500;
    JobGraph resumed = job(load.withRecords(records), 3, LoadSourceTest::countPerKey);
    resumed.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint));
    cluster.flink.executeJobBlocking(resumed);

    long start = SEEN.get(0L).dueMillis();
    Timetable timetable = new Timetable(load);
    List<Event> expected =
        LongStream.range(0, records)
            .mapToObj(i -> new Event(i, start + timetable.dueTime(i, 0), timetable.key(i)))
            .toList();
    assertThat(List.copyOf(SEEN.values())).isEqualTo(expected);
    assertThat(COUNTS).isEqualTo(expected.stream().collect(groupingBy(Event::key, counting())));
  }

  @Test
  void theBacklogGrowsWhileTheTaskIsBlocked() {
    JobGraph job =
        job(
            Load.of(new Rate.Constant(1000)).withRecords(1500),
            1,
            events -> events.filter(event -> block()));
    cluster.submit(job);

    await().until(() -> metric(job, "pendingRecords"), pending -> pending == 1499);
    await().until(() -> metric(job, "numRecordsIn"), read -> read == 1);
    await().until(() -> metric(job, "partition.0.currentOffset"), offset -> offset == 1);
  }

  @Test
  void aReaderWithNothingDueIsIdle() {
    JobGraph job = job(Load.of(new Rate.Constant(0)), 1, LoadSourceTest::countPerKey);
    cluster.submit(job);

    await()
        .until(
            () ->
                cluster.ofSource(job, "").at("/subtasks/0/metrics/accumulated-idle-time").asLong(),
            idleMillis -> idleMillis > 500);
    assertThat(SEEN).containsOnlyKeys(0L);
  }

  @Test
  void eventTimeAdvancesWithMoreReadersThanPartitions() {
    Load load = Load.of(new Rate.Constant(100)).withPartitions(2).withStart(Instant.now());
    cluster.submit(
        job(
            load,
            3,
            events ->
                events
                    .windowAll(TumblingEventTimeWindows.of(Duration.ofMillis(100)))
                    .reduce((first, second) -> first)
                    .filter(event -> SEEN.put(event.sequence(), event) == null)));

    await().until(() -> SEEN.size() > 3);
  }

  private static JobGraph job(Load load, int parallelism, Consumer<DataStream<Event>> stages) {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
    job.setParallelism(parallelism).enableCheckpointing(100);
    stages.accept(load.addTo(job, "load"));
    return job.getStreamGraph().getJobGraph();
  }

  private static void countPerKey(DataStream<Event> events) {
    events
        .keyBy(Event::key)
        .map(new CountStage(Work.waiting(Duration.ZERO)))
        .uid("count")
        .filter(
            counted -> {
              SEEN.put(counted.event().sequence(), counted.event());
              COUNTS.merge(counted.event().key(), counted.count(), Math::max);
              return false;
            });
  }

  private static boolean block() throws InterruptedException {
    NEVER.await();
    return true;
  }

  /** Reads offsets rather than metric names, since a reader's old names outlive a rescale. */
  private static void awaitPartitionsPerReader(JobGraph job, Integer... expected) {
    await()
        .untilAsserted(
            () -> {
              List<Map<String, String>> before = offsetsPerReader(job);
              int seen = SEEN.size();
              await().until(() -> SEEN.size() > seen + 300);
              List<Map<String, String>> after = offsetsPerReader(job);
              assertThat(after).hasSameSizeAs(before);
              assertThat(IntStream.range(0, after.size()))
                  .map(reader -> moved(before.get(reader), after.get(reader)))
                  .containsExactlyInAnyOrder(expected);
            });
  }

  private static int moved(Map<String, String> before, Map<String, String> after) {
    return (int)
        after.entrySet().stream().filter(each -> !before.entrySet().contains(each)).count();
  }

  private static List<Map<String, String>> offsetsPerReader(JobGraph job) throws IOException {
    String names =
        String.join(
            ",",
            IntStream.range(0, 7)
                .mapToObj(partition -> "Source__load.partition." + partition + ".currentOffset")
                .toList());
    List<Map<String, String>> readers = new ArrayList<>();
    for (int reader = 0; reader < cluster.ofSource(job, "").get("parallelism").asInt(); reader++) {
      Map<String, String> offsets = new HashMap<>();
      for (var each : cluster.ofSource(job, "/subtasks/" + reader + "/metrics?get=" + names)) {
        offsets.put(each.get("id").asText(), each.get("value").asText());
      }
      readers.add(offsets);
    }
    return readers;
  }

  private static long metric(JobGraph job, String name) throws IOException {
    return cluster.ofSource(job, "/metrics?get=0.Source__load." + name).at("/0/value").asLong(-1);
  }

  private static ConditionFactory await() {
    return Awaitility.await().atMost(Duration.ofMinutes(2)).ignoreExceptions();
  }
}
