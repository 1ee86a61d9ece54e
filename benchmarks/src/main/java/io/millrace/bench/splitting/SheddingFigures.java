package io.millrace.bench.splitting;

import static org.apache.flink.util.Preconditions.checkState;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.split.Shed;
import io.millrace.split.Splits;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.MapFunction;

/** Eight subtasks that are offered twice what they can do, for ten seconds. */
final class SheddingFigures {
  private static final int WORKERS = 8;
  private static final Duration COST = Duration.ofMillis(2);
  private static final Duration BOUND = Duration.ofMillis(500);
  private static final int PER_SECOND = 2 * WORKERS * 1000 / (int) COST.toMillis();
  private static final int RECORDS = 10 * PER_SECOND;
  private static final double IMPORTANT = 0.75;
  private static final Queue<Long> DROPPED = new ConcurrentLinkedQueue<>();

  private SheddingFigures() {}

  static List<Figure> measure() throws Exception {
    Trial trial = new Trial(WORKERS, RECORDS, PER_SECOND);
    Work work = Work.waiting(COST);
    MapFunction<Long, Long> serve =
        number -> {
          work.perform();
          return trial.delay(number);
        };
    Trial.Outcome unshed = trial.run("no shedding", numbers -> numbers.map(serve));
    DROPPED.clear();
    Trial.Outcome shed =
        trial.run(
            "shedding",
            numbers -> {
              Shed<Long> kept = Splits.shed(numbers, BOUND, SheddingFigures::priority);
              kept.dropped().filter(number -> DROPPED.add(number));
              return kept.map(serve);
            });
    checkState(shed.results().size() + DROPPED.size() == RECORDS, "Records were lost or repeated.");
    return List.of(
        new Figure(
            "Shedding, longest delay ms",
            shed.percentile(1) / 1000,
            unshed.name(),
            unshed.percentile(1) / 1000,
            Target.atMost((double) BOUND.toMillis())),
        new Figure("Shedding, % dropped", 100.0 * DROPPED.size() / RECORDS, Target.atMost(55)),
        new Figure(
            "Shedding, % dropped of the top quarter",
            100.0 * important(DROPPED.stream()) / important(LongStream.range(0, RECORDS).boxed()),
            Target.NONE));
  }

  private static long important(Stream<Long> numbers) {
    return numbers.filter(number -> priority(number) >= IMPORTANT).count();
  }

  private static double priority(long number) {
    return Trial.draw(number, 0);
  }
}
