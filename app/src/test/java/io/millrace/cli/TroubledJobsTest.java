package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.flink.TestCluster;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.Work;
import io.millrace.workload.stage.WorkStage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real jobs of the kinds that mislead autoscalers. A subtask's work is 100 records a second. */
class TroubledJobsTest {
  private static final Semaphore ONE_CONNECTION = new Semaphore(1, true);

  /** Small buffers fill, and let barriers through, within the seconds that a test has. */
  private static final Map<String, String> SETTINGS =
      Map.of("taskmanager.memory.segment-size", "4kb");

  @TempDir Path folder;

  @Test
  void behindASourceWithNoBacklogMetricTheWorkIsStillSized() throws Exception {
    DataGeneratorSource<Long> numbers =
        new DataGeneratorSource<>(
            n -> n, Long.MAX_VALUE, RateLimiterStrategy.perSecond(400), Types.LONG);

    JsonNode job =
        watch(
            env ->
                work(
                    env.fromSource(numbers, WatermarkStrategy.noWatermarks(), "numbers")
                        .rebalance()),
            "only the delay inside the job is known",
            "result ");

    assertThat(job.at("/operators/1/parallelism").asInt()).isGreaterThan(2);
    assertThat(job.at("/delay/backlogSeconds").isNull()).isTrue();
  }

  @Test
  void aSourceWithSevenPartitionsGetsSevenReaders() throws Exception {
    JsonNode job =
        watch(
            env -> work(load(900).withPartitions(7).addTo(env, "events")),
            "result ",
            "7 partitions");

    assertThat(job.at("/operators/0/parallelism").asInt()).isEqualTo(7);
  }

  @Test
  void aHotKeyIsNamedAndGetsNoScaleUp() throws Exception {
    Load skewed = load(400).withKeys(new Keys.Hot(10_000, 0.4));

    JsonNode job =
        watch(
            env -> work(skewed.addTo(env.setParallelism(8), "events").keyBy(Event::key)),
            "is skewed");

    assertThat(job.path("slots").asInt()).isEqualTo(8);
  }

  @Test
  void growthAgainstAnExternalCapIsUndone() throws Exception {
    JsonNode job =
        watch(
            env ->
                load(300)
                    .addTo(env, "events")
                    .rebalance()
                    .map(TroubledJobsTest::store)
                    .sinkTo(new DiscardingSink<>()),
            "undo ",
            "No parallelism keeps up");

    assertThat(job.path("notes").toString()).contains("something outside the job caps it");
  }

  private JsonNode watch(Consumer<StreamExecutionEnvironment> job, String... expected)
      throws Exception {
    try (TestCluster cluster = new TestCluster(12, SETTINGS);
        Launched watch =
            new Launched(
                folder,
                "watch",
                cluster.address().toString(),
                "--apply",
                "--slo",
                "2s",
                "--json")) {
      watch.awaitOutput("will be rescaled");
      cluster.submit(
          "troubled", job.andThen(env -> env.getCheckpointConfig().enableUnalignedCheckpoints()));
      watch.awaitOutput(expected);
      return watch.terminate().json().path("jobs").get(0);
    }
  }

  private static Load load(int rate) {
    return Load.of(new Rate.Constant(rate));
  }

  private static <T> void work(DataStream<T> input) {
    input
        .map(new WorkStage<>(Work.waiting(Duration.ofMillis(10))), input.getType())
        .name("work")
        .sinkTo(new DiscardingSink<>());
  }

  private static Event store(Event event) throws InterruptedException {
    ONE_CONNECTION.acquire();
    try {
      Thread.sleep(10);
      return event;
    } finally {
      ONE_CONNECTION.release();
    }
  }
}
