package io.millrace.jobs;

import io.millrace.flink.TestCluster;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.Work;
import io.millrace.workload.stage.WorkStage;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;

/**
 * Jobs with one fault each, named after it, in an operator called {@code work}. A subtask of the
 * work takes 50 records a second, by waiting. Only the external bottleneck has the checkpoints that
 * let Millrace rescale it.
 */
public enum Planted {
  HEALTHY,
  TOO_LITTLE_PARALLELISM,
  TOO_MUCH_PARALLELISM,
  KEY_SKEW,
  UNEVEN_KEY_GROUPS,
  UNEVEN_PARTITIONS,
  UNEVEN_COST,
  UNKEYED_WINDOW,
  ORDERED_WORK,
  EXTERNAL_BOTTLENECK,
  STALLED_WATERMARK,
  SLOW_CHECKPOINTS,
  BUFFER_DELAY,
  CHAIN_TO_SPLIT,
  STAGES_TO_FUSE,
  FULL_CORES,
  MEMORY_PRESSURE;

  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration RECORD = Duration.ofMillis(20);
  private static final Semaphore ONE_CONNECTION = new Semaphore(1, true);

  /** Runs the jobs that are named on a cluster, whose address it prints, until its input ends. */
  public static void main(String[] names) throws Exception {
    // Small buffers fill, and let barriers through, within the seconds that a test has.
    Map<String, String> settings =
        Map.of(
            "taskmanager.memory.segment-size", "4kb",
            "taskmanager.memory.network.min", "32m",
            "taskmanager.memory.network.max", "32m",
            "taskmanager.network.memory.buffer-debloat.enabled", "false");
    try (TestCluster cluster = new TestCluster(56, settings)) {
      for (String name : names) {
        cluster.submit(name, valueOf(name)::define);
      }
      System.out.println(cluster.address());
      System.in.readAllBytes();
    }
  }

  private void define(StreamExecutionEnvironment env) {
    env.getCheckpointConfig().disableCheckpointing();
    plant(env).name("work");
  }

  private SingleOutputStreamOperator<Event> plant(StreamExecutionEnvironment env) {
    return switch (this) {
      case HEALTHY -> windows(work(events(checkpointed(env, 1000), 40).rebalance()));
      case TOO_LITTLE_PARALLELISM -> work(events(env, 200).rebalance());
      case TOO_MUCH_PARALLELISM -> work(events(env, 20).rebalance()).setParallelism(8);
      case KEY_SKEW ->
          work(load(160).withKeys(new Keys.Hot(10_000, 0.4)).addTo(env, "events").keyBy(Event::key))
              .setParallelism(4);
      case UNEVEN_KEY_GROUPS ->
          work(events(env, 130).keyBy(Event::key)).setParallelism(3).setMaxParallelism(4);
      case UNEVEN_PARTITIONS ->
          work(load(130).withPartitions(4).addTo(env.setParallelism(3), "work"));
      case UNEVEN_COST -> events(env, 70).setParallelism(1).rebalance().map(everySecondWaits());
      case UNKEYED_WINDOW ->
          events(env, 100)
              .windowAll(TumblingProcessingTimeWindows.of(SECOND))
              .reduce(Planted::slowly);
      case ORDERED_WORK -> work(events(env, 100)).setParallelism(1).setMaxParallelism(1);
      case EXTERNAL_BOTTLENECK -> {
        env.enableCheckpointing(500).getCheckpointConfig().enableUnalignedCheckpoints();
        yield events(env, 150).rebalance().map(Planted::store);
      }
      case STALLED_WATERMARK ->
          windows(
              load(40)
                  .withPartitions(2)
                  .addTo(env, "events")
                  .filter(event -> event.sequence() % 2 == 0)
                  .assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps()));
      case SLOW_CHECKPOINTS ->
          events(checkpointed(env, 1000), 20).rebalance().map(new SlowSnapshot());
      case BUFFER_DELAY -> work(events(env.setBufferTimeout(4000), 20).keyBy(Event::key));
      case CHAIN_TO_SPLIT -> work(load(200).withPartitions(2).addTo(env, "work"));
      case STAGES_TO_FUSE ->
          pass(pass(pass(events(env.disableOperatorChaining(), 20)).name("work")));
      case FULL_CORES ->
          events(env, 2000)
              .rebalance()
              .map(new WorkStage<>(Work.computing(RECORD)))
              .returns(Event.class)
              .setParallelism(12);
      case MEMORY_PRESSURE -> events(env, 200).keyBy(Event::key).map(Hoard::churn);
    };
  }

  private static StreamExecutionEnvironment checkpointed(
      StreamExecutionEnvironment env, long millis) {
    return env.enableCheckpointing(millis, CheckpointingMode.AT_LEAST_ONCE);
  }

  private static Load load(int rate) {
    return Load.of(new Rate.Constant(rate));
  }

  private static SingleOutputStreamOperator<Event> events(
      StreamExecutionEnvironment env, int rate) {
    return load(rate).addTo(env, "events");
  }

  private static SingleOutputStreamOperator<Event> work(DataStream<Event> input) {
    return input.map(new WorkStage<>(Work.waiting(RECORD)), input.getType());
  }

  private static SingleOutputStreamOperator<Event> pass(DataStream<Event> input) {
    return input.map(event -> event, input.getType());
  }

  private static SingleOutputStreamOperator<Event> windows(DataStream<Event> input) {
    return input
        .keyBy(Event::key)
        .window(SlidingEventTimeWindows.of(SECOND.multipliedBy(2), SECOND))
        .reduce((first, second) -> second);
  }

  private static MapFunction<Event, Event> everySecondWaits() {
    Work work = Work.waiting(RECORD);
    return event -> {
      if (event.sequence() % 2 == 0) {
        work.perform();
      }
      return event;
    };
  }

  private static Event slowly(Event first, Event second) throws InterruptedException {
    Thread.sleep(RECORD.toMillis());
    return second;
  }

  private static Event store(Event event) throws InterruptedException {
    ONE_CONNECTION.acquire();
    try {
      return slowly(event, event);
    } finally {
      ONE_CONNECTION.release();
    }
  }

  private static final class SlowSnapshot
      implements MapFunction<Event, Event>, CheckpointedFunction {
    @Override
    public Event map(Event event) {
      return event;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws InterruptedException {
      Thread.sleep(2500);
    }

    @Override
    public void initializeState(FunctionInitializationContext context) {}
  }

  /**
   * Holds more than the old generation of a 256 MB heap has room for, if half of that is young. So
   * every collection is a full one, while the heap never runs out.
   */
  private static final class Hoard {
    private static final long[][] KEPT = new long[800_000][16];
    private static volatile byte[] garbage = new byte[0];

    static Event churn(Event event) {
      garbage = new byte[4_000_000];
      KEPT[event.key()][0] += garbage.length;
      return event;
    }
  }
}
