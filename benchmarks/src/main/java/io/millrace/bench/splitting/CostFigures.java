package io.millrace.bench.splitting;

import static org.apache.flink.util.Preconditions.checkState;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.split.Splits;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.MapFunction;

/** Records whose cost has a Pareto distribution, at a pace that keeps eight subtasks 70% busy. */
final class CostFigures {
  private static final int WORKERS = 8;
  private static final int RECORDS = 15_000;
  private static final double BUSY = 0.7;
  private static final double TAIL = 1.3;
  private static final double LONGEST_MILLIS = 500;

  private CostFigures() {}

  static List<Figure> measure() throws Exception {
    double meanMillis =
        LongStream.range(0, RECORDS).mapToDouble(CostFigures::millis).sum() / RECORDS;
    Trial trial = new Trial(WORKERS, RECORDS, BUSY * WORKERS * 1000 / meanMillis);
    MapFunction<Long, Long> work =
        number -> {
          Work.waiting(Duration.ofNanos((long) (millis(number) * 1e6))).perform();
          return trial.delay(number);
        };
    Trial.Outcome inTurn = trial.run("rebalance", numbers -> numbers.rebalance().map(work));
    Trial.Outcome exact =
        trial.run("byCost", numbers -> Splits.byCost(numbers, CostFigures::millis).map(work));
    Trial.Outcome rough =
        trial.run("byCost", numbers -> Splits.byCost(numbers, CostFigures::guess).map(work));
    return List.of(
        delay("Known costs", exact, inTurn), delay("Costs known to a factor of 2", rough, inTurn));
  }

  private static Figure delay(String what, Trial.Outcome ours, Trial.Outcome peer) {
    checkState(ours.results().size() == RECORDS, "%s: records were lost or repeated.", what);
    return new Figure(
        what + ", p95 delay ms",
        ours.percentile(0.95) / 1000,
        peer.name(),
        peer.percentile(0.95) / 1000,
        Target.ratioAtMost(0.5));
  }

  private static double millis(long number) {
    return Math.min(LONGEST_MILLIS, Math.pow(1 - Trial.draw(number, 0), -1 / TAIL));
  }

  /** From half to twice the truth. */
  private static double guess(long number) {
    return millis(number) * Math.pow(2, 2 * Trial.draw(number, 1) - 1);
  }
}
