package io.millrace.workload.sawtooth;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.agent.Controller;
import io.millrace.agent.Guard;
import io.millrace.workload.course.Course;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import java.time.Duration;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class SawtoothTest {
  @Test
  void theRateClimbsFromItsFloorToARandomPeakEveryThreeToFiveMinutes() {
    Rate rate = Teeth.POSTER.rate(1, Duration.ofHours(2));
    int[] drops =
        IntStream.range(1, 7200)
            .filter(second -> rate.perSecondAt(second) < rate.perSecondAt(second - 1))
            .toArray();

    assertThat(drops).hasSizeGreaterThan(23);
    for (int i = 1; i < drops.length; i++) {
      assertThat(drops[i] - drops[i - 1]).isBetween(180, 300);
      assertThat(rate.perSecondAt(drops[i])).isEqualTo(1000);
      assertThat(rate.perSecondAt(drops[i] - 0.001)).isBetween(5000.0, 15_000.0);
    }
  }

  @Test
  void theKeysMoveEveryTwoToThreeMinutes() {
    Readings readings = new Readings(1, Double.POSITIVE_INFINITY);
    int[] means =
        IntStream.range(0, 7200).map(second -> readings.reading(0, 1000L * second).key).toArray();
    int[] moves = IntStream.range(1, 7200).filter(i -> means[i] != means[i - 1]).toArray();

    assertThat(moves).hasSizeGreaterThan(40);
    for (int i = 1; i < moves.length; i++) {
      assertThat(moves[i] - moves[i - 1]).isBetween(120, 180);
    }
  }

  @Test
  void aReadingIsInNineHundredWindows() throws Exception {
    Load load = Load.of(new Rate.Constant(1000)).withRecords(1);
    DataStream<Reading> readings =
        Readings.generated(StreamExecutionEnvironment.createLocalEnvironment(1), load);
    long value = new Readings(0, 1).reading(0, 0).value;

    assertThat(
            Squares.of(readings, new Guard(Course.BOUND, Controller.feedback()))
                .executeAndCollect(1000))
        .hasSize(900)
        .allMatch(squares -> squares.sum() == value * value);
  }
}
