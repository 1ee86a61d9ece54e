package io.millrace.bench.windows;

import static com.hazelcast.jet.core.Edge.between;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.function.SupplierEx;
import com.hazelcast.function.ToLongFunctionEx;
import com.hazelcast.jet.aggregate.AggregateOperation;
import com.hazelcast.jet.aggregate.AggregateOperation1;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.SlidingWindowPolicy;
import com.hazelcast.jet.core.TimestampKind;
import com.hazelcast.jet.core.Vertex;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.core.function.KeyedWindowResultFunction;
import com.hazelcast.jet.core.processor.Processors;
import io.millrace.window.Aggregates;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs a trial on one embedded Hazelcast Jet member at its cheapest: the core API, windows in a
 * single stage, nothing serialized, and one worker thread, so that none spins while it waits.
 */
final class JetJob {
  private JetJob() {}

  static CompletableFuture<?> start(Trial trial) {
    DAG job = define(trial, Shape.of(trial.workload()));
    return Hazelcast.newHazelcastInstance(alone()).getJet().newJob(job).getFuture();
  }

  private static Config alone() {
    Config config = new Config();
    config.setProperty("hazelcast.phone.home.enabled", "false");
    config.setProperty("hazelcast.socket.bind.any", "false");
    config.setProperty("hazelcast.logging.type", "none");
    config.getNetworkConfig().setPort(0).getInterfaces().setEnabled(true).addInterface("127.0.0.1");
    config.getNetworkConfig().getJoin().getAutoDetectionConfig().setEnabled(false);
    config.getNetworkConfig().getJoin().getMulticastConfig().setEnabled(false);
    config.getMetricsConfig().setEnabled(false);
    config.getJetConfig().setEnabled(true).setCooperativeThreadCount(1);
    return config;
  }

  private static <T, K> DAG define(Trial trial, Shape<T, K> shape) {
    DAG job = new DAG();
    Vertex events = job.newVertex("events", () -> new Feed<>(trial, shape));
    Vertex windows = job.newVertex("windows", windows(trial, shape));
    Vertex meter = job.newVertex("meter", Tally::new);
    return job.edge(between(events, windows)).edge(between(windows, meter));
  }

  private static <T, K> SupplierEx<Processor> windows(Trial trial, Shape<T, K> shape) {
    return switch (trial.engine()) {
      case JET ->
          windows(
              trial.workload(),
              shape,
              sumAndMax(shape.value()),
              (start, end, key, totals, early) -> Result.of(key, end, totals[0], totals[1]));
      case JET_SUM ->
          windows(
              trial.workload(),
              shape,
              AggregateOperations.<T>summingLong(shape.value()::of),
              (start, end, key, sum, early) -> Result.of(key, end, sum, 0));
      default -> Processors.filterP(event -> false);
    };
  }

  private static <T, K, A, R> SupplierEx<Processor> windows(
      Workload workload,
      Shape<T, K> shape,
      AggregateOperation1<T, A, R> operation,
      KeyedWindowResultFunction<K, R, Result> result) {
    FunctionEx<T, K> key = shape.key()::getKey;
    ToLongFunctionEx<T> time = shape.time()::of;
    return Processors.aggregateToSlidingWindowP(
        List.of(key),
        List.of(time),
        TimestampKind.EVENT,
        SlidingWindowPolicy.slidingWinPolicy(workload.size.toMillis(), workload.slide.toMillis()),
        0,
        operation,
        result);
  }

  private static <T> AggregateOperation1<T, long[], long[]> sumAndMax(Aggregates.ToLong<T> value) {
    return AggregateOperation.withCreate(() -> new long[] {0, Long.MIN_VALUE})
        .<T>andAccumulate(
            (totals, event) -> {
              long amount = value.of(event);
              totals[0] += amount;
              totals[1] = Math.max(totals[1], amount);
            })
        .andCombine(
            (totals, other) -> {
              totals[0] += other[0];
              totals[1] = Math.max(totals[1], other[1]);
            })
        .andExport(long[]::clone)
        .andFinish(totals -> totals);
  }

  /** Jet's watermark is the first time that is still open; Flink's is the last that is closed. */
  private static final class Feed<T> extends AbstractProcessor {
    private final Trial trial;
    private final Script<T> script;
    private @Nullable Object unsent;
    private @Nullable Watermark sent;

    Feed(Trial trial, Shape<T, ?> shape) {
      this.trial = trial;
      this.script = new Script<>(trial.workload(), shape);
    }

    @Override
    public boolean complete() {
      while (sent == null || Meter.OF_THIS_JVM.mayContinue(trial, script, sent.timestamp() - 1)) {
        sent = null;
        Object item = unsent != null ? unsent : next();
        if (!tryEmit(item)) {
          unsent = item;
          break;
        }
        unsent = null;
        if (item instanceof Watermark watermark) {
          sent = watermark;
        }
      }
      return false;
    }

    private Object next() {
      return script.isWatermarkDue()
          ? new Watermark(script.nextWatermark() + 1)
          : script.nextEvent();
    }
  }

  private static final class Tally extends AbstractProcessor {
    @Override
    protected boolean tryProcess(int ordinal, Object result) {
      Meter.OF_THIS_JVM.onResult((Result) result);
      return true;
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
      Meter.OF_THIS_JVM.onWatermark(watermark.timestamp() - 1);
      return true;
    }
  }
}
