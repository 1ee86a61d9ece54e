package io.millrace.window.combine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.window.Aggregates;
import io.millrace.window.pane.Grid;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.types.Either;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CombinerTest {
  private OneInputStreamOperatorTestHarness<Long, Either<Long, Tuple3<Long, Long, long[]>>> subtask;

  @BeforeEach
  void openOneOfTwoSubtasks() throws Exception {
    Combiner<Long, Long, long[]> combiner =
        new Combiner<>(
            new Grid(30, 10, 0), Aggregates.<Long>count(), key -> key, Types.LONG, Types.LONG);
    subtask = new OneInputStreamOperatorTestHarness<>(combiner, 8, 2, 0);
    TypeInformation<Either<Long, Tuple3<Long, Long, long[]>>> output =
        Types.EITHER(
            Types.LONG, Types.TUPLE(Types.LONG, Types.LONG, Types.PRIMITIVE_ARRAY(Types.LONG)));
    subtask.setup(output.createSerializer(new SerializerConfigImpl()));
    subtask.open();
  }

  @AfterEach
  void close() throws Exception {
    subtask.close();
  }

  @Test
  void holdsAPaneUntilJustBeforeTheWatermarkThatClosesIt() throws Exception {
    subtask.processElement(7L, 3);
    subtask.processElement(7L, 4);
    subtask.processElement(7L, 15);
    subtask.processWatermark(8);
    subtask.processWatermark(9);

    assertThat(output()).containsExactly("Watermark @ 8", "2 of 7 at 0", "Watermark @ 9");
  }

  @Test
  void passesARecordThatIsLateForAnyWindow() throws Exception {
    subtask.processWatermark(9);
    subtask.processElement(7L, 5);

    assertThat(output()).endsWith("7 at 5");
  }

  @Test
  void flushesBeforeABarrier() throws Exception {
    subtask.processElement(7L, 3);
    subtask.prepareSnapshotPreBarrier(1);

    assertThat(output()).containsExactly("1 of 7 at 0");
  }

  @Test
  void flushesBeforeIdlenessAndHoldsNothingOnceOthersMayHaveMovedOn() throws Exception {
    subtask.processElement(7L, 3);
    subtask.processWatermarkStatus(WatermarkStatus.IDLE);
    subtask.processWatermarkStatus(WatermarkStatus.ACTIVE);
    subtask.processElement(7L, 4);

    assertThat(output()).startsWith("1 of 7 at 0").endsWith("7 at 4");
  }

  @Test
  void stopsForAWhileWhenKeysDoNotRepeat() throws Exception {
    for (long key = 0; key < 5000; key++) {
      subtask.processElement(key, 3);
    }
    subtask.processWatermark(9);
    subtask.processElement(7L, 15);

    assertThat(output()).endsWith("7 at 15");
  }

  @Test
  void boundsItsMemoryWhenNoWatermarkComes() throws Exception {
    for (long key = 0; key < 300_000; key++) {
      subtask.processElement(key, 3);
    }

    assertThat(subtask.getOutput()).isNotEmpty();
  }

  private List<String> output() {
    return subtask.getOutput().stream().map(CombinerTest::show).toList();
  }

  private static String show(Object element) {
    if (element instanceof StreamRecord<?> record
        && record.getValue() instanceof Either<?, ?> item) {
      String what =
          item.isRight() && item.right() instanceof Tuple3<?, ?, ?> partial
              ? partial.f1 + " of " + partial.f0
              : item.left().toString();
      return what + " at " + record.getTimestamp();
    }
    return element.toString();
  }
}
