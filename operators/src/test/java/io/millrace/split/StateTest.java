package io.millrace.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OperatorSnapshotUtil;
import org.junit.jupiter.api.Test;

/**
 * What the splitters store. The fixtures were written with {@code -Dwrite-fixture}, and must open
 * in every later release.
 */
class StateTest {
  private static final Path FIXTURES = Path.of("src/test/resources/io/millrace/split");
  private static final Duration SIZE = Duration.ofMillis(20);
  private static final Duration SLIDE = Duration.ofMillis(10);

  private final DataStream<Long> numbers = new StreamExecutionEnvironment().fromSequence(0, 1);
  private final DataStream<Long> ordered = Splits.ordered(numbers).map(number -> number);

  private interface History {
    void play(OneInputStreamOperatorTestHarness<Object, Object> operator) throws Exception;
  }

  @Test
  void numberingGoesOn() throws Exception {
    var numberer = restored("numbering", ordered, "Number", it -> it.processElement(5L, 0));
    numberer.processElement(6L, 0);

    assertThat(numberer.extractOutputValues())
        .singleElement()
        .hasFieldOrPropertyWithValue("f1", 1L);
  }

  @Test
  void resultsThatWaitedComeOutInTurn() throws Exception {
    var merger =
        restored(
            "order",
            ordered,
            "Restore order",
            it -> {
              it.processElement(answer(0, 10L), 100);
              it.processElement(answer(2, 12L, 13L), 102);
            });
    merger.processElement(answer(1, 11L), 101);

    assertThat(merger.getRecordOutput())
        .containsExactly(
            new StreamRecord<>(11L, 101),
            new StreamRecord<>(12L, 102),
            new StreamRecord<>(13L, 102));
  }

  @Test
  void aSequenceThatHasEndedLeavesNoState() throws Exception {
    var merger = Step.open(ordered, "Restore order", null);
    merger.processElement(answer(~1), 0);
    Step.unalignedSnapshot(merger);
    assertThat(entries(merger)).isPositive();

    merger.processElement(answer(0, 10L), 0);
    Step.unalignedSnapshot(merger);
    assertThat(entries(merger)).isZero();
  }

  @Test
  void anAlignedSnapshotHoldsNothingOfAnOrderedMap() throws Exception {
    var numberer = Step.open(ordered, "Number", fixture("numbering"));
    var next = Step.open(ordered, "Number", numberer.snapshot(2, 2));
    next.processElement(6L, 0);
    var merger = Step.open(ordered, "Restore order", fixture("order"));
    merger.processElement(answer(1, 11L), 0);
    merger.snapshot(2, 2);

    assertThat(next.extractOutputValues()).singleElement().hasFieldOrPropertyWithValue("f1", 0L);
    assertThat(entries(merger)).isZero();
  }

  @Test
  void aMergerThatLostItsStateSaysSo() throws Exception {
    var merger = Step.open(ordered, "Restore order", null);
    merger.processElement(answer(500, 1L), 0);

    assertThatThrownBy(merger.getOperator()::finish)
        .hasMessageContaining("Give the ordered map a uid");
  }

  @Test
  void batchesKeepTheirRecordsAndFireNoWindowTwice() throws Exception {
    var worker = restored("batches", batches(SIZE), "Evaluate windows", StateTest::fillBatch);
    worker.processElement(Tuple3.of(0L, 0, 3L), 12);
    worker.processWatermark(100);

    assertThat(worker.extractOutputValues()).containsExactly("10: [2, 3]");
    assertThat(entries(worker)).isZero();
  }

  @Test
  void batchesOfAnotherSpanAreRefused() {
    assertThatThrownBy(() -> Step.open(batches(SLIDE), "Evaluate windows", fixture("batches")))
        .hasMessageContainingAll("in batches of 20", "in batches of 10");
  }

  @Test
  void thePartsOfAKeyAreKeptAndMerged() throws Exception {
    DataStream<Long> sums =
        Splits.hotKeys(numbers, number -> number % 2).tumbling(SIZE).reduce(Long::sum);
    var worker =
        restored(
            "parts",
            sums,
            "Aggregate parts",
            it -> {
              it.processElement(Tuple2.of(0, 3L), 1);
              it.processElement(Tuple2.of(9, 5L), 2);
            });
    var merger =
        restored(
            "merged-parts", sums, "Merge parts", it -> it.processElement(Tuple2.of(1L, 7L), 19));

    worker.processWatermark(100);
    for (StreamRecord<Object> part : worker.getRecordOutput()) {
      merger.processElement(part);
    }
    merger.processWatermark(100);

    assertThat(merger.getRecordOutput()).containsExactly(new StreamRecord<>(15L, 19));
  }

  private DataStream<String> batches(Duration span) {
    return Splits.windowAll(numbers, SIZE, SLIDE)
        .batchesOf(span)
        .apply(
            (window, records, out) -> out.collect(window.getStart() + ": " + records),
            Types.STRING);
  }

  private static void fillBatch(OneInputStreamOperatorTestHarness<Object, Object> worker)
      throws Exception {
    worker.processElement(Tuple3.of(0L, 0, 1L), 5);
    worker.processElement(Tuple3.of(0L, 0, 2L), 15);
    worker.processWatermark(19);
  }

  private static Object answer(long number, Long... results) {
    return Tuple4.of(42L, 0, number, List.of(results));
  }

  private static int entries(OneInputStreamOperatorTestHarness<?, ?> operator) {
    return ((KeyedOneInputStreamOperatorTestHarness<?, ?, ?>) operator).numKeyedStateEntries();
  }

  /** The operator as it was stored after this history. */
  private static OneInputStreamOperatorTestHarness<Object, Object> restored(
      String fixture, DataStream<?> results, String operator, History history) throws Exception {
    if (System.getProperty("write-fixture") != null) {
      var original = Step.open(results, operator, null);
      history.play(original);
      OperatorSnapshotUtil.writeStateHandle(Step.unalignedSnapshot(original), file(fixture));
    }
    return Step.open(results, operator, fixture(fixture));
  }

  private static OperatorSubtaskState fixture(String name) throws Exception {
    return OperatorSnapshotUtil.readStateHandle(file(name));
  }

  private static String file(String name) {
    return FIXTURES.resolve("format-1-" + name + ".state").toString();
  }
}
