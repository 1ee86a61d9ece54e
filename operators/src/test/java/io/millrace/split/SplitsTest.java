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
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.functions.RichReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways to call the splitters, to set them up, and to get them wrong. */
class SplitsTest {
  private static final Duration SIZE = Way.SIZE;
  private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(SIZE);
  private static final OutputTag<String> ASIDE = new OutputTag<>("aside", Types.STRING);
  private static final ReduceFunction<Event> LATEST = (a, b) -> a.number() > b.number() ? a : b;
  private static final Aggregate<Event, Tuple2<Long, Long>> READY_MADE =
      Aggregates.allOf(Aggregates.count(), Aggregates.maxLong(Event::number));
  private static Cluster cluster;

  @BeforeAll
  static void start() throws Exception {
    cluster = Cluster.started();
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.close();
  }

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

    assertThat(cluster.run(ours))
        .isNotEmpty()
        .isEqualTo(
            cluster.run(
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

  @ParameterizedTest
  @EnumSource(names = {"HOT_KEYS", "PANES", "BATCHES", "ORDERED"})
  void oneUidAndOneParallelismSetUpAllThatIsHidden(Way way) {
    StreamExecutionEnvironment job = Cluster.job(2, Checkpoints.NONE);
    job.getConfig().disableAutoGeneratedUIDs();
    DataStream<Event> events = job.fromData(new Event(0, 0, 0)).uid("events");
    ((SingleOutputStreamOperator<String>) way.split(events))
        .uid("mine")
        .name("Mine")
        .setParallelism(7);

    assertThat(vertices(job))
        .anyMatch(vertex -> vertex.matches("1 Source.* -> Mine \\(split\\)"))
        .anyMatch(vertex -> vertex.startsWith("7 Mine (work)"))
        .hasSize(3);
  }

  @Test
  void theOperatorAfterADealerOrAShedderSharesItsSubtasks() {
    StreamExecutionEnvironment job = Cluster.job(2, Checkpoints.NONE);
    DataStream<Long> numbers = job.fromSequence(0, 1);
    Splits.byCost(numbers, number -> 1).map(number -> number).setParallelism(5);
    Splits.shed(numbers, SIZE, number -> 1).setParallelism(6).filter(number -> true);

    assertThat(vertices(job)).contains("1 Deal by cost", "5 Receive -> Map", "6 Shed -> Filter");
  }

  @Test
  void theWorkersOfWindowsAreNeverPassedOverAsIdle() throws Exception {
    var send = Step.open(Way.BATCHES.split(events(2)), "Send", null);
    send.processWatermarkStatus(WatermarkStatus.IDLE);
    send.processWatermark(5);

    assertThat(send.getOutput()).containsExactly(new Watermark(5));
  }

  @Test
  void whatCannotWorkIsRefusedWhileTheJobIsBuilt() {
    DataStream<Event> events = events(2);

    assertThatThrownBy(() -> Splits.ordered(events).flatMap((event, out) -> out.collect("")))
        .hasMessageContaining("Pass it as the last argument");
    assertThatThrownBy(
            () ->
                Splits.windowAll(events, Duration.ofDays(1), Duration.ofSeconds(1)).batchesOf(SIZE))
        .hasMessageContaining("would copy each record 86400 times");
    assertThatThrownBy(() -> Splits.windowAll(events, event -> true, Duration.ZERO))
        .hasMessageContaining("size and slide must be from 1");
    assertThatThrownBy(() -> Splits.shed(events, Duration.ZERO, Event::key))
        .hasMessageContaining("at least 50 ms");
    assertThatThrownBy(() -> Splits.windowAll(events, SIZE).reduce(new Rich()))
        .hasMessageContaining("is a rich function");
  }

  @Test
  void recordsWithoutTimestampsAreRefused() {
    DataStream<Long> numbers = Cluster.job(1, Checkpoints.NONE).fromSequence(0, 1);

    assertThatThrownBy(() -> all(Splits.windowAll(numbers, SIZE).reduce(Long::sum)))
        .hasStackTraceContaining("Call assignTimestampsAndWatermarks");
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
    List<String> lines = cluster.run(joined);
    assertThat(lines).isNotEmpty();
    return lines.stream().map(line -> line.replace(Recorder.LATE, "")).sorted().toList();
  }

  private static List<String> vertices(StreamExecutionEnvironment job) {
    return job.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources().stream()
        .map(vertex -> vertex.getParallelism() + " " + vertex.getName())
        .toList();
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

  private static final class Rich extends RichReduceFunction<Event> {
    @Override
    public Event reduce(Event first, Event second) {
      return first;
    }
  }
}
