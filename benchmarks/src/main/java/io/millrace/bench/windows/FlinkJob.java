package io.millrace.bench.windows;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Runs a trial on embedded Flink: at parallelism 1, with object reuse, through a real shuffle. */
final class FlinkJob {
  private FlinkJob() {}

  static CompletableFuture<?> start(Trial trial, Path folder) throws Exception {
    StreamExecutionEnvironment job =
        StreamExecutionEnvironment.createLocalEnvironment(1, settings(trial.setup(), folder));
    DataStream<Result> results =
        trial.workload() == Workload.LINEAR_ROAD && trial.engine() != Engine.FLINK_WITHOUT_WINDOW
            ? StopWindows.of(trial.engine(), events(job, trial, Shape.REPORTS))
            : totals(job, trial, Shape.of(trial.workload()));
    results.transform("meter", Types.VOID, new Tally()).sinkTo(new DiscardingSink<>());
    return job.executeAsync().getJobExecutionResult();
  }

  private static Configuration settings(Trial.Setup setup, Path folder) {
    Configuration settings = new Configuration();
    settings.setString("pipeline.object-reuse", "true");
    settings.setString("restart-strategy.type", "none");
    settings.setString("heartbeat.timeout", "10min");
    settings.setString("rest.bind-address", "127.0.0.1");
    settings.setString("rest.bind-port", "0");
    settings.setString("jobmanager.bind-host", "127.0.0.1");
    settings.setString("taskmanager.memory.network.min", "16mb");
    settings.setString("taskmanager.memory.network.max", "16mb");
    settings.setString("taskmanager.memory.managed.size", "512mb");
    if (setup == Trial.Setup.WITH_CHECKPOINTS) {
      settings.setString("execution.checkpointing.interval", "30s");
      settings.setString("execution.checkpointing.dir", folder.toUri().toString());
    } else if (setup == Trial.Setup.ROCKSDB) {
      settings.setString("state.backend.type", "rocksdb");
      settings.setString("state.backend.rocksdb.use-bloom-filter", "true");
    }
    return settings;
  }

  private static <T, K> DataStream<Result> totals(
      StreamExecutionEnvironment job, Trial trial, Shape<T, K> shape) {
    DataStream<T> events = events(job, trial, shape);
    return trial.engine() == Engine.FLINK_SQL
        ? SqlWindows.of(trial.workload(), events, shape)
        : TotalWindows.of(trial, events.keyBy(shape.key(), shape.keyType()), shape);
  }

  private static <T> DataStream<T> events(
      StreamExecutionEnvironment job, Trial trial, Shape<T, ?> shape) {
    return job.fromSequence(0, Long.MAX_VALUE - 1)
        .transform("events", shape.type(), new Feed<>(trial, shape));
  }

  /** Emits a few of the script's events for every number that it is given. */
  private static final class Feed<T> extends AbstractStreamOperator<T>
      implements OneInputStreamOperator<Long, T> {
    private final Trial trial;
    private final Shape<T, ?> shape;
    private transient @Nullable Script<T> script;
    private long watermark;
    private boolean waiting;

    Feed(Trial trial, Shape<T, ?> shape) {
      this.trial = trial;
      this.shape = shape;
    }

    @Override
    public void open() {
      script = new Script<>(trial.workload(), shape);
    }

    @Override
    public void processElement(StreamRecord<Long> tick) {
      Script<T> events = requireNonNull(script);
      if (waiting) {
        LockSupport.parkNanos(2_000_000);
      } else if (events.isWatermarkDue()) {
        watermark = events.nextWatermark();
        output.emitWatermark(new Watermark(watermark));
      } else {
        for (int i = 0; i < 64 && !events.isWatermarkDue(); i++) {
          T event = events.nextEvent();
          output.collect(new StreamRecord<>(event, shape.time().of(event)));
        }
        return;
      }
      waiting = !Meter.OF_THIS_JVM.mayContinue(trial, events, watermark);
    }
  }

  private static final class Tally extends AbstractStreamOperator<Void>
      implements OneInputStreamOperator<Result, Void> {
    @Override
    public void processElement(StreamRecord<Result> result) {
      Meter.OF_THIS_JVM.onResult(result.getValue());
    }

    @Override
    public void processWatermark(Watermark mark) {
      Meter.OF_THIS_JVM.onWatermark(mark.getTimestamp());
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      Meter.OF_THIS_JVM.onCheckpoint();
    }
  }
}
