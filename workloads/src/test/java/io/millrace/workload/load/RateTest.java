package io.millrace.workload.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateTest {
  @Provide
  Arbitrary<Rate> rates() {
    Arbitrary<Double> perSecond = Arbitraries.doubles().between(0, 5000);
    Arbitrary<Duration> time = Arbitraries.longs().between(500, 20_000).map(Duration::ofMillis);
    var threeValues = Combinators.combine(perSecond, perSecond, time);
    return Arbitraries.oneOf(
        List.<Arbitrary<? extends Rate>>of(
            perSecond.map(Rate.Constant::new),
            threeValues.as(Rate.Step::new),
            threeValues.as(Rate.Sine::new),
            threeValues.as(Rate.Sawtooth::new),
            threeValues.as(RateTest::thereAndBack)));
  }

  private static Rate thereAndBack(double from, double to, Duration turn) {
    return new Schedule(
        List.of(
            new Schedule.Point(Duration.ZERO, from),
            new Schedule.Point(turn, to),
            new Schedule.Point(turn.multipliedBy(3), from)));
  }

  @Property(seed = "1", tries = 100)
  void recordsAreTheIntegralOfTheRate(
      @ForAll("rates") Rate rate, @ForAll @IntRange(max = 40_000) int millis) {
    double sum = 0;
    for (int i = 0; i < millis; i++) {
      sum += rate.perSecondAt((i + 0.5) / 1000) / 1000;
    }
    assertThat(rate.recordsBy(millis / 1000.0)).isCloseTo(sum, within(0.01));
  }

  @Property(seed = "2", tries = 200)
  void aRateIsReadBackFromItsText(@ForAll("rates") Rate rate) {
    assertThat(Rate.parse(rate.toString())).isEqualTo(rate);
  }

  @Property(seed = "3", tries = 200)
  void aRecordIsDueInTheFirstMillisecondThatTheIntegralReachesIt(
      @ForAll("rates") Rate rate, @ForAll @IntRange(min = 1, max = 100_000) int sequence) {
    long due = new Timetable(Load.of(rate)).dueTime(sequence, 0);
    assertThat(rate.recordsBy((due - 1) / 1000.0)).isLessThan(sequence);
    assertThat(due == Timetable.NEVER || rate.recordsBy(due / 1000.0) >= sequence).isTrue();
  }

  @Property(seed = "4", tries = 100)
  void aResumedPartitionGoesOnAsIfNeverStopped(
      @ForAll("rates") Rate rate, @ForAll @IntRange(max = 300) int read) {
    Cursor original = new Cursor(new Partition(2, 7, 1_000, 0), new Timetable(Load.of(rate)));
    for (int i = 0; i < read; i++) {
      original.take();
    }
    Cursor resumed = new Cursor(original.position(), new Timetable(Load.of(rate)));
    assertThat(resumed.take()).isEqualTo(original.take());
  }

  @Test
  void aScheduleIsInterpolatedAndHoldsItsLastRate() {
    Rate rate = Rate.parse("schedule:0s=100,10s=300,1m=50");
    assertThat(rate.perSecondAt(5)).isEqualTo(200);
    assertThat(rate.perSecondAt(600)).isEqualTo(50);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fast                     | Write a rate as
          step:1,2                 | Write a rate as
          wave:1,2,3s              | Write a rate as
          -5                       | from 0 to a billion
          NaN                      | from 0 to a billion
          sine:1,2,0s              | at least 1ms
          sine:1,2,soon            | not soon
          schedule:5s=1            | start at 0s
          schedule:0s=1,9s=2,3s=1  | Point 3 must be later
          """)
  void badTextIsExplained(String text, String explanation) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rate.parse(text))
        .withMessageContaining(explanation);
  }
}
