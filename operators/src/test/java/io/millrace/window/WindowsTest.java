package io.millrace.window;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsTest {
  private static final Kind<Tuple3<Long, Long, String>, Long> KIND = Kind.TUPLE;
  private static final AtomicLong CALLS = new AtomicLong();
  private static final AtomicLong IDLE_MILLIS = new AtomicLong();

  @Test
  void aHugeValueAndANanLeaveNoTraceInLaterWindows() throws Exception {
    double[] values = {1e300, Double.NaN, 0.25, 0.5, 1};
    Aggregates.ToDouble<Tuple3<Long, Long, String>> value = record -> values[record.f1.intValue()];
    var extremes = Aggregates.allOf(Aggregates.minDouble(value), Aggregates.maxDouble(value));
    Rig rig =
        new Rig(
            sliding(3, 1)
                .aggregate(
                    Aggregates.allOf(
                        Aggregates.sumDouble(value), Aggregates.mean(value), extremes)));
    for (int time = 0; time < values.length; time++) {
      rig.record(record(0, time), time);
    }
    rig.watermark(5);

    assertThat(rig.takeOutput())
        .contains("(NaN,NaN,(NaN,NaN)) @3", "(1.5,0.75,(0.5,1.0)) @5")
        .contains("(1.75," + 1.75 / 3 + ",(0.25,1.0)) @4");
  }

  @Test
  void aReadyMadeAggregateIsAnOrdinaryFunctionToo() {
    var function = Aggregates.allOf(Aggregates.minLong(KIND.number()), Aggregates.count());
    long[] first = function.add(record(0, 7), function.createAccumulator());
    long[] second = function.add(record(0, 4), function.createAccumulator());

    assertThat(function.getResult(function.merge(first, second))).isEqualTo(Tuple2.of(4L, 2L));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 1000})
  void panesTakeAConstantNumberOfMergesPerResult(int overlap) throws Exception {
    Rig rig =
        new Rig(
            sliding(overlap, 1)
                .mergeable()
                .reduce(
                    (a, b) -> {
                      CALLS.incrementAndGet();
                      return a.f1 > b.f1 ? a : b;
                    }));
    CALLS.set(0);
    for (int time = 0; time < 5000; time++) {
      rig.record(record(0, time % 97), time);
      rig.watermark(time);
    }

    assertThat(rig.takeOutput()).hasSize(5000);
    assertThat(CALLS).hasValueLessThan(3 * 5000);
  }

  @Test
  void aRecordReachesWindowsThatWereFoldedAheadOnceAndInOrder() throws Exception {
    Rig rig = new Rig(sliding(40, 1).reduce(WindowsTest::appendDigit));
    CALLS.set(0);

    for (int digit = 1; digit <= 6; digit++) {
      rig.record(record(0, digit), 2L * digit);
      rig.watermark(2L * digit + 1);
    }
    rig.watermark(100);

    assertThat(rig.takeOutput())
        .hasSize(50)
        .anyMatch(line -> line.matches("\\(0,12345,.* @11"))
        .anyMatch(line -> line.matches("\\(0,123456,.* @12"))
        .anyMatch(line -> line.matches("\\(0,23456,.* @42"));
    assertThat(CALLS).as("each record in 40 windows, less each window's first").hasValue(240 - 50);
  }

  @Test
  void aFunctionOfTheContentsRunsOnlyWhenARecordEntersOrLeaves() throws Exception {
    Rig rig =
        new Rig(
            sliding(100, 1)
                .packAfter(Duration.ZERO)
                .evaluate(records -> CALLS.incrementAndGet(), Types.LONG, new Usage.Show<>()));
    CALLS.set(0);
    rig.record(record(0, 1), 0);
    rig.record(record(0, 2), 50);
    rig.watermark(1000);

    assertThat(rig.takeOutput()).hasSize(150);
    assertThat(CALLS).hasValue(3);
  }

  @Test
  void raisingDUnpacksNoKeyWhoseValueIsReused() throws Exception {
    IDLE_MILLIS.set(0);
    Rig rig =
        new Rig(
            sliding(100, 1)
                .packAfter(status -> ofMillis(IDLE_MILLIS.get()))
                .evaluate(List::size, Types.INT, new Usage.Show<>()));
    rig.record(record(0, 1), 0);
    rig.watermark(1);
    IDLE_MILLIS.set(1000);
    rig.watermark(2);
    rig.watermark(50);

    assertThat(rig.takeOutput()).hasSize(51);
    assertThat(rig.gauge("windowUnpackedShare")).isZero();
  }

  @Test
  void aChangeOfDIsSpreadOverManyWatermarksInBothDirections() throws Exception {
    IDLE_MILLIS.set(1_000_000);
    Rig rig =
        new Rig(
            Usage.APPLY.on(
                sliding(2000, 1000).packAfter(status -> ofMillis(IDLE_MILLIS.get())), KIND));
    for (int i = 0; i < 50_000; i++) {
      rig.record(record(i % 5000, i), 0);
    }
    rig.watermark(10);
    double unpackedBytes = rig.gauge("windowStateBytes");
    assertThat(rig.gauge("windowUnpackedShare")).isOne();

    IDLE_MILLIS.set(5);
    rig.watermark(11);
    assertThat(rig.gauge("windowPackAfterMs")).isEqualTo(5);
    assertThat(rig.gauge("windowUnpackedShare")).isBetween(0.5, 0.99);
    for (int time = 12; time < 30; time++) {
      rig.watermark(time);
    }
    assertThat(rig.gauge("windowUnpackedShare")).isZero();
    assertThat(rig.gauge("windowStateBytes")).isLessThan(unpackedBytes / 4);

    IDLE_MILLIS.set(1_000_000);
    rig.watermark(30);
    assertThat(rig.gauge("windowUnpackedShare")).isZero();
    rig.watermark(999);
    assertThat(rig.gauge("windowUnpackedShare")).isOne();
    assertThat(rig.gauge("windowOutputLatencyMs")).isPositive();
  }

  @ParameterizedTest
  @EnumSource(names = {"AGGREGATE", "READY_MADE", "APPLY"})
  void timestampsFarInTheFutureCostOnlyTheirOwnWindows(Usage usage) throws Exception {
    Rig rig = new Rig(usage.on(sliding(10, 1), KIND));
    rig.record(record(0, 2), 5);
    rig.record(record(0, 2), Long.MAX_VALUE - 100);
    rig.record(record(0, 2), Long.MAX_VALUE);
    rig.watermark(Long.MAX_VALUE / 2);
    assertThat(rig.takeOutput()).hasSize(10);
    assertThat(rig.gauge("windowStateBytes")).isLessThan(1000);

    rig.watermark(Long.MAX_VALUE);
    assertThat(rig.takeOutput()).hasSize(10);
    assertThat(rig.dropped()).isOne();
  }

  @Test
  void packingTimeGrowsWithPacking() throws Exception {
    Rig rig = new Rig(Usage.APPLY.on(sliding(10, 10).packAfter(Duration.ZERO), KIND));
    double before = rig.gauge("windowPackingTimeMs");

    long began = System.nanoTime();
    for (int i = 0; i < 100_000; i++) {
      rig.record(record(i % 5000, i), 0);
    }
    double elapsedMillis = (System.nanoTime() - began) / 1e6;

    assertThat(rig.gauge("windowPackingTimeMs") - before).isPositive().isLessThan(elapsedMillis);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lateRecordsAreCountedWhetherDroppedOrSentAside(boolean aside) throws Exception {
    var windows = sliding(20, 10);
    if (aside) {
      windows.sideOutputLateData(new OutputTag<>("late", KIND.type()));
    }
    Rig rig = new Rig(windows.aggregate(Aggregates.count()));

    rig.watermark(19);
    rig.record(record(0, 1), 0);
    rig.record(record(0, 1), 9);
    rig.record(record(0, 1), 10);

    assertThat(rig.counter("windowLateRecords")).isEqualTo(2);
    assertThat(rig.dropped()).isEqualTo(aside ? 0 : 2);
  }

  @Test
  void aMergeableFunctionMayKeepARecordThatItsSenderReuses() throws Exception {
    Rig rig =
        new Rig(sliding(5, 5).mergeable().aggregate(new Largest()), Backend.HEAP, true, 1, null);
    Tuple3<Long, Long, String> reused = record(0, 9);

    rig.record(reused, 0);
    reused.f1 = 1L;
    rig.record(reused, 1);
    rig.watermark(5);

    assertThat(rig.takeOutput()).containsExactly("9 @4");
  }

  @Test
  void aReducerMayChangeItsArgumentAndMayBeRich() throws Exception {
    Rig rig = new Rig(sliding(20, 1).reduce(new AddInPlace()));
    rig.record(record(0, 1), 0);
    rig.record(record(0, 2), 0);
    rig.watermark(100);

    assertThat(rig.takeOutput()).hasSize(20).allMatch(line -> line.startsWith("(0,21,"));
  }

  @Test
  void theCombinerTakesAUidFromTheWindows() {
    KeyedStream<Tuple3<Long, Long, String>, Long> keyed = KIND.stream();
    Windows.tumbling(keyed, ofMillis(5)).aggregate(Aggregates.count()).uid("totals");

    assertThat(keyed.getExecutionEnvironment().getTransformations())
        .extracting(Transformation::getUid)
        .contains("totals", "totals-combine");
  }

  @Test
  void whatCannotWorkIsRefusedWithAMessage() throws Exception {
    assertThatThrownBy(() -> sliding(10, 0)).hasMessageContaining("size and slide must be from 1");
    assertThatThrownBy(() -> Windows.count(KIND.stream(), 0)).hasMessageContaining("from 1");
    assertThatThrownBy(() -> sliding(100_000_000, 1)).hasMessageContaining("Use a longer slide");
    assertThatThrownBy(() -> Windows.tumbling(KIND.stream(), ofMillis(5), ofMillis(5)))
        .hasMessageContaining("shorter than its slide");
    assertThatThrownBy(() -> sliding(5, 5).packAfter(ofMillis(1)).aggregate(Aggregates.count()))
        .hasMessageContaining("Packing applies to windows that keep their records");
    Rig rig = new Rig(sliding(5, 5).aggregate(Aggregates.count()));
    assertThatThrownBy(() -> rig.record(record(0, 0), Long.MIN_VALUE))
        .hasMessageContaining("assignTimestampsAndWatermarks");
  }

  private static TimeWindows<Tuple3<Long, Long, String>, Long> sliding(long size, long slide) {
    return Windows.sliding(KIND.stream(), ofMillis(size), ofMillis(slide));
  }

  private static Tuple3<Long, Long, String> record(int key, long number) {
    return KIND.maker().make(key, number);
  }

  private static Tuple3<Long, Long, String> appendDigit(
      Tuple3<Long, Long, String> number, Tuple3<Long, Long, String> digit) {
    CALLS.incrementAndGet();
    return record(0, 10 * number.f1 + digit.f1);
  }

  /** Its accumulator is one of its records. */
  private static final class Largest
      implements AggregateFunction<Tuple3<Long, Long, String>, Tuple3<Long, Long, String>, Long> {
    @Override
    public Tuple3<Long, Long, String> createAccumulator() {
      return record(0, Long.MIN_VALUE);
    }

    @Override
    public Tuple3<Long, Long, String> add(
        Tuple3<Long, Long, String> next, Tuple3<Long, Long, String> largest) {
      return merge(next, largest);
    }

    @Override
    public Long getResult(Tuple3<Long, Long, String> largest) {
      return largest.f1;
    }

    @Override
    public Tuple3<Long, Long, String> merge(
        Tuple3<Long, Long, String> first, Tuple3<Long, Long, String> second) {
      return first.f1 > second.f1 ? first : second;
    }
  }

  private static final class AddInPlace extends RichReduceFunction<Tuple3<Long, Long, String>> {
    private transient long weight;

    @Override
    public void open(OpenContext context) {
      weight = 10L * getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    }

    @Override
    public Tuple3<Long, Long, String> reduce(
        Tuple3<Long, Long, String> total, Tuple3<Long, Long, String> next) {
      total.f1 += weight * next.f1;
      return total;
    }
  }
}
