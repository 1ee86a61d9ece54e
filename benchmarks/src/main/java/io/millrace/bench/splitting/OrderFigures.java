package io.millrace.bench.splitting;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.split.Splits;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.apache.flink.util.InstantiationUtil;

/** A map over one ordered input, against one subtask and against one subtask with a thread pool. */
final class OrderFigures {
  private static final int ASYNC_CAPACITY = 1000;

  private OrderFigures() {}

  static List<Figure> measure() throws Exception {
    Duration cost = Duration.ofMillis(2);
    List<Figure> figures = new ArrayList<>();
    figures.addAll(
        compare("waiting", new Trial(8, 6000, 0), Work.waiting(cost), Target.ratioAtLeast(6)));
    figures.addAll(compare("CPU work", new Trial(2, 2000, 0), Work.computing(cost), Target.NONE));

    Trial light = new Trial(2, 1_000_000, 0);
    Work nothing = Work.waiting(Duration.ZERO);
    Trial.Outcome pooled = light.runWarm("orderedWait", numbers -> pooled(numbers, nothing));
    figures.add(
        light
            .runWarm("ordered", numbers -> Splits.ordered(numbers).map(new Costly(nothing)))
            .throughput("Ordered map, no work", pooled, Target.NONE));
    return figures;
  }

  private static List<Figure> compare(String kind, Trial trial, Work work, Target target)
      throws Exception {
    Trial.Outcome alone =
        trial.run("one subtask", numbers -> numbers.map(new Costly(work)).setParallelism(1));
    Trial.Outcome pooled = trial.run("orderedWait", numbers -> pooled(numbers, work));
    Trial.Outcome ordered =
        trial.run("ordered", numbers -> Splits.ordered(numbers).map(new Costly(work)));
    String what = "Ordered map, " + kind;
    return List.of(
        ordered.throughput(what, alone, target), ordered.throughput(what, pooled, Target.NONE));
  }

  private static DataStream<Long> pooled(DataStream<Long> numbers, Work work) {
    Pooled function = new Pooled(work, numbers.getExecutionEnvironment().getParallelism());
    return AsyncDataStream.orderedWait(numbers, function, 1, TimeUnit.MINUTES, ASYNC_CAPACITY)
        .setParallelism(1);
  }

  private record Costly(Work work) implements MapFunction<Long, Long> {
    @Override
    public Long map(Long number) {
      Sum.perform(work);
      return -number;
    }
  }

  private static final class Pooled extends RichAsyncFunction<Long, Long> {
    private final Work work;
    private final int threads;
    private transient ExecutorService pool;
    private transient ThreadLocal<Costly> functions;

    @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
    Pooled(Work work, int threads) {
      this.work = work;
      this.threads = threads;
    }

    @Override
    public void open(OpenContext context) {
      pool = Executors.newFixedThreadPool(threads);
      functions = ThreadLocal.withInitial(() -> new Costly(InstantiationUtil.cloneUnchecked(work)));
    }

    @Override
    public void asyncInvoke(Long number, ResultFuture<Long> result) {
      pool.execute(() -> result.complete(List.of(functions.get().map(number))));
    }

    @Override
    public void close() {
      pool.shutdownNow();
    }
  }
}
