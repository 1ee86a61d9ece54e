package io.millrace.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.split.Cluster.Checkpoints;
import io.millrace.window.Aggregates;
import io.millrace.window.fold.Aggregate;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ways to call the splitters, in jobs that run undisturbed. */
class SplitsTest {
  private static final Duration SIZE = Way.SIZE;
  private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(SIZE);
  private static final OutputTag<String> ASIDE = new OutputTag<>("aside", Types.STRING);
  private static final ReduceFunction<Event> LATEST = (a, b) -> a.number() > b.number() ? a : b;
  private static final Aggregate<Event, Tuple2<Long, Long>> READY_MADE =
      Aggregates.allOf(Aggregates.count(), Aggregates.maxLong(Event::number));

  @RegisterExtension static final Cluster CLUSTER = new Cluster();

  @Test
  void hotKeysTakeEveryKindOfIncrementalFunction() throws Exception {
    WindowFunction<Event, String, Integer, TimeWindow> label =
        (key, window, latest, out) ->
            out.collect(key + " " + window + " " + latest.iterator().next());
    HotKeyWindows<Event, Integer> ours = Splits.hotKeys(events(3), Event::key).tumbling(SIZE);
    var flink = events(1).keyBy(Event::key).window(TUMBLING);

    assertThat(
            all(
                ours.reduce(LATEST),
                ours.reduce(LATEST, label).returns(Types.STRING),
                ours.aggregate(READY_MADE)))
        .isEqualTo(
            all(
                flink.reduce(LATEST),
                flink.reduce(LATEST, label, Types.STRING),
                flink.aggregate(
                    READY_MADE, READY_MADE.accumulatorType(), READY_MADE.resultType())));
  }

  @Test
  void unkeyedWindowsTakeEveryKindOfFunction() throws Exception {
    DataStream<Event> events = events(3);
    AllWindows<Event> whole = Splits.windowAll(events, SIZE).batchesOf(SIZE.multipliedBy(3));
    AllWindows<Event> panes = Splits.windowAll(events, SIZE).mergeable();
    var flink = events(1).windowAll(TUMBLING);
    ReduceFunction<Event> first = (a, b) -> a;

    assertThat(
            all(
                whole.reduce(first),
                whole.aggregate(new Way.Total(), new Describe<>()),
                whole.process(new Describe<>()).getSideOutput(ASIDE),
                panes.reduce(LATEST, new Describe<>()).getSideOutput(ASIDE),
                whole.aggregate(READY_MADE)))
        .isEqualTo(
            all(
                flink.reduce(first),
                flink.aggregate(new Way.Total(), new Describe<>()),
                flink.process(new Describe<>()).getSideOutput(ASIDE),
                flink.reduce(LATEST, new Describe<>()).getSideOutput(ASIDE),
                flink.aggregate(
                    READY_MADE, READY_MADE.accumulatorType(), READY_MADE.resultType())));
  }

  @Test
  void windowsWithGapsBetweenThemLeaveOutTheSameRecords() throws Exception {
    Duration slide = Duration.ofMillis(500);
    DataStream<String> ours =
        Splits.windowAll(events(3), SIZE, slide)
            .batchesOf(Duration.ofSeconds(1))
            .process(new Describe<>());

    assertThat(CLUSTER.run(ours))
        .isNotEmpty()
        .isEqualTo(
            CLUSTER.run(
                events(1)
                    .windowAll(SlidingEventTimeWindows.of(SIZE, slide))
                    .process(new Describe<>())));
  }

  @Test
  void anOrderedFunctionIsOpenedOnEveryWorkerAndMayReuseItsResult() throws Exception {
    DataStream<Long> numbers = Cluster.job(1, Checkpoints.NONE).fromSequence(0, 99);
    DataStream<Integer> workers = Splits.ordered(numbers).map(new WhichWorker()).setParallelism(4);
    DataStream<Tuple2<Integer, Integer>> twice =
        Splits.ordered(workers)
            .flatMap(
                (worker, out) -> {
                  Tuple2<Integer, Integer> reused = Tuple2.of(worker, 0);
                  out.collect(reused);
                  reused.f1++;
                  out.collect(reused);
                },
                Types.TUPLE(Types.INT, Types.INT));

    assertThat(Set.copyOf(all(twice))).hasSize(4 * 2);
  }

  @Test
  void aShedderCanStandRightBeforeAKeyedFunction() throws Exception {
    Shed<Event> kept = Splits.shed(events(3).keyBy(Event::key), Duration.ofHours(1), Event::number);
    DataStream<Event> latest =
        DataStreamUtils.reinterpretAsKeyedStream(kept, Event::key).reduce(LATEST);

    assertThat(all(latest)).isEqualTo(all(events(1).keyBy(Event::key).reduce(LATEST)));
  }

  @Test
  void recordsWithoutTimestampsAreRefused() {
    DataStream<Long> numbers = Cluster.job(1, Checkpoints.NONE).fromSequence(0, 1);

    assertThatThrownBy(() -> all(Splits.windowAll(numbers, SIZE).reduce(Long::sum)))
        .hasStackTraceContaining("Call assignTimestampsAndWatermarks");
  }

  @Test
  void batchModeIsRefused() {
    DataStream<Long> numbers =
        Cluster.job(1, Checkpoints.NONE)
            .setRuntimeMode(RuntimeExecutionMode.BATCH)
            .fromSequence(0, 1);

    assertThatThrownBy(() -> all(Splits.ordered(numbers).map(number -> number)))
        .hasStackTraceContaining("do not run in BATCH mode");
  }

  private static DataStream<Event> events(int parallelism) {
    return new Event.Input(1, 4000, true).on(Cluster.job(parallelism, Checkpoints.NONE));
  }

  /** The sorted results of several streams of one job. */
  private static List<String> all(DataStream<?>... streams) throws Exception {
    DataStream<String> joined =
        IntStream.range(0, streams.length)
            .<DataStream<String>>mapToObj(
                i -> streams[i].map(result -> i + ": " + result, Types.STRING))
            .reduce((a, b) -> a.union(b))
            .orElseThrow();
    List<String> lines = CLUSTER.run(joined);
    assertThat(lines).isNotEmpty();
    return lines.stream().map(line -> line.replace(Recorder.LATE, "")).sorted().toList();
  }

  private static final class Describe<V> extends ProcessAllWindowFunction<V, String, TimeWindow> {
    @Override
    public void process(Context context, Iterable<V> values, Collector<String> out) {
      String text =
          context.window() + " " + StreamSupport.stream(values.spliterator(), false).toList();
      out.collect(text);
      context.output(ASIDE, text);
    }
  }

  private static final class WhichWorker extends RichMapFunction<Long, Integer> {
    private int worker;

    @Override
    public void open(OpenContext context) {
      worker = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }

    @Override
    public Integer map(Long number) {
      return worker;
    }
  }
}
