package io.millrace.bench.splitting;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.split.Splits;
import io.millrace.window.Windows;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Sums by key in tumbling windows, with upstream subtasks as many as the windows'. */
final class HotKeyFigures {
  private static final int KEYS = 10_000;
  private static final double TOP_SHARE = 0.4;
  private static final double[] ZIPF = zipf();
  private static final Work WAIT = Work.waiting(Duration.ofNanos(250_000));
  private static final Work COMPUTE = Work.computing(Duration.ofNanos(100_000));
  private static final Work NOTHING = Work.waiting(Duration.ZERO);

  private HotKeyFigures() {}

  /** The same sums, written in four ways. */
  private record Sums(KeySelector<Long, Integer> key, Duration size, Work work) {
    DataStream<Long> split(DataStream<Long> numbers) {
      return Splits.hotKeys(upstream(numbers), key, Types.INT)
          .tumbling(size)
          .aggregate(new Sum(work));
    }

    DataStream<Long> keyBy(DataStream<Long> numbers) {
      return upstream(numbers)
          .keyBy(key, Types.INT)
          .window(TumblingEventTimeWindows.of(size))
          .aggregate(new Sum(work));
    }

    /** Millrace's own windows aggregate before the shuffle, as a hand-written local stage would. */
    DataStream<Long> localGlobal(DataStream<Long> numbers) {
      return Windows.tumbling(upstream(numbers).keyBy(key, Types.INT), size)
          .mergeable()
          .aggregate(new Sum(work));
    }

    DataStream<Long> salted(DataStream<Long> numbers) {
      int salts = numbers.getExecutionEnvironment().getParallelism();
      KeySelector<Long, Integer> plain = key;
      return upstream(numbers)
          .keyBy(
              number -> plain.getKey(number) * salts + (int) (Trial.draw(number, 1) * salts),
              Types.INT)
          .window(TumblingEventTimeWindows.of(size))
          .aggregate(
              new Sum(work),
              (Integer part,
                  TimeWindow window,
                  Iterable<Long> sum,
                  Collector<Tuple2<Integer, Long>> out) ->
                  out.collect(Tuple2.of(part / salts, sum.iterator().next())),
              PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO,
              Types.TUPLE(Types.INT, Types.LONG))
          .keyBy(part -> part.f0, Types.INT)
          .window(TumblingEventTimeWindows.of(size))
          .sum(1)
          .map(total -> total.f1, Types.LONG);
    }

    private static DataStream<Long> upstream(DataStream<Long> numbers) {
      return numbers.map(number -> number, Types.LONG);
    }
  }

  private record Counted(Trial.Outcome outcome, double imbalance, long partials) {
    static Counted run(Trial trial, String name, Function<DataStream<Long>, DataStream<Long>> job)
        throws Exception {
      Trial.Outcome outcome = trial.run(name, job).sorted();
      return new Counted(outcome, Sum.imbalance(trial.parallelism()), Sum.accumulators());
    }
  }

  static List<Figure> measure() throws Exception {
    List<Figure> figures = new ArrayList<>(skewedWaiting());
    Trial computing = new Trial(2, 50_000, 0);
    Sums skewed = new Sums(HotKeyFigures::zipfKey, Duration.ofSeconds(20), COMPUTE);
    Trial.Outcome split = computing.run("split", skewed::split).sorted();
    String what = "Zipf keys, CPU work";
    figures.add(
        split.throughput(what, computing.run("keyBy", skewed::keyBy).sorted(), Target.NONE));
    figures.add(
        split.throughput(
            what, computing.run("local-global", skewed::localGlobal).sorted(), Target.NONE));

    Target tenth = Target.ratioAtLeast(0.91);
    figures.add(even("Even keys, waiting", new Trial(8, 80_000, 0), 20_000, WAIT, tenth));
    figures.add(even("Even keys, no work", new Trial(2, 20_000_000, 0), 400_000, NOTHING, tenth));
    figures.add(
        even(
            "Even keys that seldom repeat, no work",
            new Trial(2, 4_000_000, 0),
            10_000,
            NOTHING,
            Target.NONE));
    return figures;
  }

  private static List<Figure> skewedWaiting() throws Exception {
    Trial trial = new Trial(8, 100_000, 0);
    Sums sums = new Sums(HotKeyFigures::zipfKey, Duration.ofSeconds(20), WAIT);
    Counted keyBy = Counted.run(trial, "keyBy", sums::keyBy);
    Counted salted = Counted.run(trial, "salting", sums::salted);
    Counted local = Counted.run(trial, "local-global", sums::localGlobal);
    Counted split = Counted.run(trial, "split", sums::split);
    String what = "Zipf keys, waiting";
    String partials = "Zipf keys, partial results";
    return List.of(
        split.outcome.throughput(what, keyBy.outcome, Target.ratioAtLeast(2.5)),
        split.outcome.throughput(what, salted.outcome, Target.NONE),
        split.outcome.throughput(what, local.outcome, Target.NONE),
        new Figure(
            "Zipf keys, busiest / mean",
            split.imbalance,
            "keyBy",
            keyBy.imbalance,
            Target.atMost(1.15)),
        new Figure(
            partials,
            (double) split.partials,
            "salting",
            (double) salted.partials,
            Target.ratioAtMost(0.5)),
        new Figure(
            partials,
            (double) split.partials,
            "local-global",
            (double) local.partials,
            Target.NONE));
  }

  private static Figure even(String what, Trial trial, long size, Work work, Target target)
      throws Exception {
    Sums sums =
        new Sums(number -> (int) (Trial.draw(number, 0) * KEYS), Duration.ofMillis(size), work);
    Trial.Outcome keyBy = trial.runWarm("keyBy", sums::keyBy).sorted();
    return trial.runWarm("split", sums::split).sorted().throughput(what, keyBy, target);
  }

  private static int zipfKey(long number) {
    return Math.abs(Arrays.binarySearch(ZIPF, Trial.draw(number, 0)) + 1);
  }

  /** The cumulative shares of the Zipf distribution whose first key has the top share. */
  private static double[] zipf() {
    for (double exponent = 1; ; exponent += 0.005) {
      double power = -exponent;
      double[] shares =
          IntStream.rangeClosed(1, KEYS).mapToDouble(rank -> Math.pow(rank, power)).toArray();
      Arrays.parallelPrefix(shares, Double::sum);
      double total = shares[KEYS - 1];
      if (1 / total >= TOP_SHARE) {
        return Arrays.stream(shares).map(share -> share / total).toArray();
      }
    }
  }
}
