package io.millrace.flink;

import static io.millrace.flink.TestCluster.snapshotOf;
import static io.millrace.testbed.Patience.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.workload.Workloads;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.CountStage;
import io.millrace.workload.stage.Work;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RescalingTest {
  private static final Map<Long, Integer> KEY_BY_SEQUENCE = new ConcurrentHashMap<>();
  private static final Map<Integer, Long> COUNTS = new ConcurrentHashMap<>();

  @Test
  void aCountingJobThatIsRescaledUpAndDownEndsWithExactlyTheRightCounts(@TempDir Path savepoints)
      throws Exception {
    Load load = Load.of(new Rate.Constant(2000)).withPartitions(7);
    try (TestCluster cluster = new TestCluster(8, Map.of())) {
      JobClient job =
          cluster.submit(
              "counting",
              env ->
                  load.addTo(env, "events")
                      .keyBy(Event::key)
                      .map(new CountStage(Work.waiting(Duration.ofNanos(100_000))))
                      .map(RescalingTest::note)
                      .sinkTo(new DiscardingSink<>()));
      FlinkJob engine = cluster.engineOf(job);

      int restarts = 0;
      for (int subtasks : new int[] {5, 1, 7, 3}) {
        Snapshot after = TestCluster.rescale(engine, subtasks);
        assertThat(after.restarts()).isGreaterThan(restarts);
        assertThat(after.deployment().lastPause()).isPresent();
        restarts = after.restarts();
        // Until all that the restart rolled back has been read again, and then some.
        int seen = KEY_BY_SEQUENCE.size();
        eventually().until(() -> KEY_BY_SEQUENCE.size() > seen + 3000);
      }
      job.stopWithSavepoint(false, savepoints.toUri().toString(), SavepointFormatType.CANONICAL)
          .join();
    }

    assertThat(COUNTS)
        .isEqualTo(KEY_BY_SEQUENCE.values().stream().collect(groupingBy(key -> key, counting())));
    assertThat(KEY_BY_SEQUENCE.keySet())
        .as("no partition has a gap")
        .allMatch(sequence -> sequence < 7 || KEY_BY_SEQUENCE.containsKey(sequence - 7));
  }

  @Test
  void aRequestForMoreSlotsThanExistLeavesTheJobRunningOnThoseThatDo() throws Exception {
    try (TestCluster cluster = new TestCluster(4, Map.of())) {
      FlinkJob engine =
          cluster.engineOf(cluster.submit("demo", env -> Workloads.define(env, "demo")));
      Snapshot before = snapshotOf(engine, it -> it.checkpoints().latest().isPresent());

      engine.rescale(Parallelism.of(before.graph(), id -> 12));

      Snapshot after = snapshotOf(engine, it -> it.parallelism().slots(it.graph()) == 4);
      assertThat(after.requested().slots(after.graph())).isEqualTo(12);
    }
  }

  private static long note(CountStage.Counted counted) {
    KEY_BY_SEQUENCE.put(counted.event().sequence(), counted.event().key());
    COUNTS.put(counted.event().key(), counted.count());
    return counted.count();
  }
}
