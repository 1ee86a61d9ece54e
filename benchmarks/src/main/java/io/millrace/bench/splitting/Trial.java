package io.millrace.bench.splitting;

import static org.apache.flink.util.Preconditions.checkState;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * One job on embedded Flink, from the numbers below {@code records} to results that are numbers
 * too. Trials run one at a time, in this JVM.
 *
 * @param perSecond the pace of the source, or zero for as fast as the job takes them
 */
record Trial(int parallelism, long records, double perSecond) implements Serializable {
  private static final long DEPLOYMENT_MILLIS = 500;
  private static final long RECORDS_PER_WATERMARK = 100;
  private static final Queue<Long> RESULTS = new ConcurrentLinkedQueue<>();
  private static volatile long beganNanos;
  private static volatile long beganMillis;
  private static volatile long endedNanos;

  /**
   * The results in the order of their arrival, and the pace from the first record to the last
   * result.
   */
  record Outcome(String name, List<Long> results, double perSecond) {
    Figure throughput(String what, Outcome peer, Target target) {
      checkState(results.equals(peer.results), "%s: other results than %s.", what, peer.name);
      return new Figure(what + ", records/s", perSecond, peer.name, peer.perSecond, target);
    }

    Outcome sorted() {
      return new Outcome(name, results.stream().sorted().toList(), perSecond);
    }

    double percentile(double share) {
      return sorted().results.get((int) Math.ceil(share * results.size()) - 1);
    }
  }

  /** At full speed, a number is its own timestamp. At a pace, the timestamp is when it was due. */
  Outcome run(String name, Function<DataStream<Long>, DataStream<Long>> job) throws Exception {
    RESULTS.clear();
    DataStream<Long> numbers =
        StreamExecutionEnvironment.createLocalEnvironment(parallelism, settings())
            .fromSequence(0, records - 1)
            .setParallelism(1)
            .map(this::whenDue)
            .setParallelism(1)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Long>forGenerator(context -> new Punctuation(records))
                    .withTimestampAssigner((number, unused) -> timestamp(number)));
    DataStream<Long> results = job.apply(numbers);
    results.filter(Trial::note).setParallelism(results.getParallelism());
    results.getExecutionEnvironment().execute(name);
    double pace = records * 1e9 / (endedNanos - beganNanos);
    System.err.printf("%s, in %d slots: %.0f records/s%n", name, parallelism, pace);
    return new Outcome(name, List.copyOf(RESULTS), pace);
  }

  /** The better of two runs, for work so light that the first mostly measures the compiler. */
  Outcome runWarm(String name, Function<DataStream<Long>, DataStream<Long>> job) throws Exception {
    Outcome first = run(name, job);
    Outcome second = run(name, job);
    return first.perSecond > second.perSecond ? first : second;
  }

  /** How long ago a number was due, in microseconds. */
  long delay(long number) {
    return (System.nanoTime() - beganNanos - dueNanos(number)) / 1000;
  }

  /** A uniform draw from zero to one that depends on the number and the purpose alone. */
  static double draw(long number, int purpose) {
    return new SplittableRandom(number * 8 + purpose).nextDouble();
  }

  private long whenDue(long number) throws InterruptedException {
    if (number == 0) {
      Thread.sleep(DEPLOYMENT_MILLIS);
      beganMillis = System.currentTimeMillis();
      beganNanos = System.nanoTime();
    }
    while (perSecond > 0 && delay(number) < 0) {
      LockSupport.parkNanos(-1000 * delay(number));
    }
    return number;
  }

  private long dueNanos(long number) {
    return (long) (number * 1e9 / perSecond);
  }

  private long timestamp(long number) {
    return perSecond == 0 ? number : beganMillis + dueNanos(number) / 1_000_000;
  }

  private static boolean note(Long result) {
    RESULTS.add(result);
    endedNanos = System.nanoTime();
    return false;
  }

  private Configuration settings() {
    return Configuration.fromMap(
        Map.of(
            "pipeline.object-reuse", "true",
            "execution.buffer-timeout.interval", perSecond == 0 ? "100ms" : "5ms",
            "taskmanager.memory.network.min", "128mb",
            "taskmanager.memory.network.max", "128mb",
            "rest.bind-address", "127.0.0.1",
            "rest.bind-port", "0",
            "jobmanager.bind-host", "127.0.0.1"));
  }

  /** A thousand watermarks in all, and at most one for every hundred records. */
  private record Punctuation(long records) implements WatermarkGenerator<Long> {
    @Override
    public void onEvent(Long number, long timestamp, WatermarkOutput out) {
      if (number % Math.max(RECORDS_PER_WATERMARK, records / 1000) == 0) {
        out.emitWatermark(new Watermark(timestamp - 1));
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput out) {}
  }
}
