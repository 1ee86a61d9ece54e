package io.millrace.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.window.operator.Definition.Measure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.OutputTag;

/** Random windows, and random input for them, from a seed. */
record Scenario<T, K>(
    long seed,
    Kind<T, K> kind,
    Usage usage,
    Measure measure,
    long size,
    long slide,
    long offset,
    long lateness,
    boolean lateOutput,
    boolean objectReuse) {

  private static final int STEPS = 400;

  /** A record of a key if the key is not negative; otherwise time advances. */
  private record Step(int key, long number, long time) {}

  static Scenario<?, ?> random(long seed, Measure measure) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    // Even bounds and clocks keep records off a window's last millisecond, in which only the test
    // harness, and not Flink's real timer service, would already have fired it.
    int unit = measure == Measure.PROCESSING_TIME ? 2 : 1;
    int slide = 1 + random.nextInt(12);
    int size =
        switch (random.nextInt(4)) {
          case 0 -> slide;
          case 1 -> slide * (1 + random.nextInt(20));
          case 2 -> 1 + random.nextInt(2 * slide);
          default -> 1 + random.nextInt(150);
        };
    return new Scenario<>(
        seed,
        Kind.ALL.get(random.nextInt(Kind.ALL.size())),
        List.of(Usage.values()).get(random.nextInt(Usage.values().length)),
        measure,
        (long) unit * size,
        (long) unit * slide,
        unit * random.nextLong(1 - slide, slide),
        random.nextBoolean() ? 0 : random.nextInt(40),
        random.nextInt(3) == 0,
        random.nextBoolean());
  }

  /** What Flink's operator emits in one uninterrupted run. */
  List<String> runFlink() throws Exception {
    Rig rig = new Rig(flink());
    List<String> output = new ArrayList<>();
    for (Step step : steps()) {
      apply(step, rig, kind.maker().make(step.key, step.number));
      output.addAll(takeOutput(rig));
    }
    output.add("dropped " + rig.dropped());
    rig.close();
    return output;
  }

  /** What ours emits, when it is restored at another parallelism at random points. */
  List<String> runMillrace(Backend backend, int restores) throws Exception {
    Random random = new Random(seed);
    DataStream<String> results = millrace();
    TypeSerializer<T> serializer = kind.type().createSerializer(new SerializerConfigImpl());
    T reused = kind.maker().make(0, 1);
    Rig rig = new Rig(results, backend, objectReuse, 1 + random.nextInt(2), null);
    List<String> output = new ArrayList<>();
    List<Step> steps = steps();
    long dropped = 0;
    long clock = 0;
    for (int i = 0; i < steps.size(); i++) {
      if (random.nextInt(STEPS) < restores) {
        Callable<Rig.Saved> snapshot = rig.beginSnapshot();
        dropped += rig.dropped();
        // The operator goes on while its snapshot is being written; then it fails.
        for (Step lost : steps.subList(i, Math.min(steps.size(), i + 30))) {
          apply(lost, rig, kind.maker().make(lost.key, lost.number));
        }
        Rig.Saved saved = snapshot.call();
        rig.close();
        rig = new Rig(results, backend, objectReuse, 1 + random.nextInt(3), saved);
        rig.clock(clock);
      }
      Step step = steps.get(i);
      T record = kind.maker().make(step.key, step.number);
      apply(step, rig, objectReuse ? serializer.copy(record, reused) : record);
      clock = step.key < 0 && measure == Measure.PROCESSING_TIME ? step.time : clock;
      output.addAll(takeOutput(rig));
    }
    output.add("dropped " + (dropped + rig.dropped()));
    if (measure != Measure.COUNT) {
      assertThat(rig.gauge("windowKeys")).as("keys left at the end").isZero();
      assertThat(rig.gauge("windowStateBytes")).as("bytes left at the end").isZero();
    }
    rig.close();
    return output;
  }

  private void apply(Step step, Rig rig, T record) throws Exception {
    if (step.key >= 0) {
      rig.record(record, step.time);
    } else if (measure == Measure.PROCESSING_TIME) {
      rig.clock(step.time);
    } else if (measure == Measure.EVENT_TIME) {
      rig.watermark(step.time);
    }
  }

  /** One step's output. Keys fire in no particular order, but each key's results do. */
  private List<String> takeOutput(Rig rig) {
    List<String> lines = rig.takeOutput(Usage.ASIDE, lateTag());
    lines.sort(Comparator.comparing(line -> line.split(" \\| ", 2)[0]));
    lines.add("end of step");
    return lines;
  }

  private List<Step> steps() {
    Random random = new Random(~seed);
    int keys = 1 + random.nextInt(6);
    int disorder = random.nextInt(3) == 0 ? 1 : 1 + random.nextInt(60);
    int lag = random.nextInt(20);
    int recordsPerAdvance = 1 + random.nextInt(random.nextBoolean() ? 4 : 40);
    long time = measure == Measure.EVENT_TIME ? random.nextInt(400) - 300 : 0;
    List<Step> steps = new ArrayList<>();
    while (steps.size() < STEPS) {
      if (random.nextInt(1 + recordsPerAdvance) == 0) {
        time += 2L * (1 + random.nextInt(random.nextInt(30) == 0 ? 150 : 3));
        steps.add(new Step(-1, 0, measure == Measure.EVENT_TIME ? time - lag : time));
      } else {
        long ahead = random.nextInt(100) == 0 ? 1_000_000_000_000L : random.nextInt(3);
        long number = random.nextInt(20) == 0 ? random.nextLong() : random.nextInt(1000);
        steps.add(new Step(random.nextInt(keys), number, time + ahead - random.nextInt(disorder)));
      }
    }
    steps.add(new Step(-1, 0, measure == Measure.EVENT_TIME ? Long.MAX_VALUE : time + 1000));
    return steps;
  }

  private DataStream<String> flink() {
    KeyedStream<T, K> keyed = kind.stream();
    if (measure == Measure.COUNT) {
      return usage.on(
          size == slide ? keyed.countWindow(size) : keyed.countWindow(size, slide), kind);
    }
    WindowedStream<T, K, TimeWindow> windows =
        keyed.window(
            measure == Measure.EVENT_TIME
                ? SlidingEventTimeWindows.of(millis(size), millis(slide), millis(offset))
                : SlidingProcessingTimeWindows.of(millis(size), millis(slide), millis(offset)));
    windows.allowedLateness(millis(lateness));
    return usage.on(lateOutput ? windows.sideOutputLateData(lateTag()) : windows, kind);
  }

  private DataStream<String> millrace() {
    if (measure == Measure.COUNT) {
      return usage.on(Windows.count(kind.stream(), size, slide).cacheBytes(1000), kind);
    }
    TimeWindows<T, K> windows =
        Windows.sliding(kind.stream(), millis(size), millis(slide), millis(offset))
            .allowedLateness(millis(lateness))
            .cacheBytes(List.of(0, 1000, 1 << 20).get(Math.floorMod(seed, 3)));
    if (measure == Measure.PROCESSING_TIME) {
      windows.inProcessingTime();
    }
    if (usage.keepsRecords() && seed % 4 != 0) {
      Random idle = new Random(seed);
      int most = 1 + idle.nextInt(30);
      if (seed % 4 == 1) {
        // So tight a bound that the guard moves D too.
        windows.packWithin(millis(1), (status, bound) -> millis(idle.nextInt(most)));
      } else {
        windows.packAfter(status -> millis(idle.nextInt(most)));
      }
    }
    return usage.on(lateOutput ? windows.sideOutputLateData(lateTag()) : windows, kind);
  }

  private OutputTag<T> lateTag() {
    return new OutputTag<>("late", kind.type());
  }

  private static Duration millis(long millis) {
    return Duration.ofMillis(millis);
  }
}
