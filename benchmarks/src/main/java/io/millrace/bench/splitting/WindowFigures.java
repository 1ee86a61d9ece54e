package io.millrace.bench.splitting;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.split.Splits;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Unkeyed windows, whose results must come in the same order as from one subtask. */
final class WindowFigures {
  private static final Duration SIZE = Duration.ofSeconds(1);
  private static final Duration SLIDE = Duration.ofMillis(100);
  private static final Target SIXFOLD = Target.ratioAtLeast(6);

  private WindowFigures() {}

  static List<Figure> measure() throws Exception {
    Trial waiting = new Trial(8, 50_000, 0);
    Trial computing = new Trial(2, 20_000, 0);
    Duration perRecord = Duration.ofNanos(200_000);
    Duration perWindow = Duration.ofMillis(20);
    return List.of(
        panes("Panes, waiting", waiting, Work.waiting(perRecord), SIXFOLD),
        batches("Batches, waiting", waiting, Work.waiting(perWindow), SIXFOLD),
        opened(waiting, Work.waiting(perWindow)),
        panes("Panes, CPU work", computing, Work.computing(perRecord), Target.NONE),
        batches("Batches, CPU work", computing, Work.computing(perWindow), Target.NONE));
  }

  /** The windows tumble, so that Flink too adds each record once. */
  private static Figure panes(String what, Trial trial, Work work, Target target) throws Exception {
    Trial.Outcome flink =
        trial.run(
            "windowAll",
            numbers ->
                numbers.windowAll(TumblingEventTimeWindows.of(SIZE)).aggregate(new Sum(work)));
    return trial
        .run(
            "panes",
            numbers -> Splits.windowAll(numbers, SIZE).mergeable().aggregate(new Sum(work)))
        .throughput(what, flink, target);
  }

  private static Figure batches(String what, Trial trial, Work work, Target target)
      throws Exception {
    Trial.Outcome flink =
        trial.run(
            "windowAll",
            numbers ->
                numbers.windowAll(SlidingEventTimeWindows.of(SIZE, SLIDE)).apply(new Search(work)));
    return trial
        .run("batches", numbers -> Splits.windowAll(numbers, SIZE, SLIDE).apply(new Search(work)))
        .throughput(what, flink, target);
  }

  /** Flink has no such windows. */
  private static Figure opened(Trial trial, Work work) throws Exception {
    FilterFunction<Long> opens = number -> Trial.draw(number, 0) < 0.01;
    Trial.Outcome alone =
        trial.run(
            "one worker",
            numbers ->
                Splits.windowAll(numbers, opens, SIZE).apply(new Search(work)).setParallelism(1));
    return trial
        .run("batches", numbers -> Splits.windowAll(numbers, opens, SIZE).apply(new Search(work)))
        .throughput("Opened by records, waiting", alone, SIXFOLD);
  }

  /** A costly function whose result depends on the order of the records. */
  private record Search(Work work) implements AllWindowFunction<Long, Long, TimeWindow> {
    @Override
    public void apply(TimeWindow window, Iterable<Long> numbers, Collector<Long> out)
        throws InterruptedException {
      work.perform();
      long hash = window.getStart();
      for (long number : numbers) {
        hash = 31 * hash + number;
      }
      out.collect(hash);
    }
  }
}
