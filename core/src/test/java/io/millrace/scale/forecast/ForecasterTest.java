package io.millrace.scale.forecast;

import static io.millrace.fake.Loads.DAY;
import static io.millrace.fake.Loads.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.fake.FakeJob;
import io.millrace.fake.Loads;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class ForecasterTest {
  private static final Duration HALF_AN_HOUR = Duration.ofMinutes(30);

  private final Forecaster forecaster = new Forecaster();
  private final Random random = new Random(5);
  private long now;

  @Test
  void afterAMinuteItGivesTheLevelWithAnInterval() {
    watch(60, second -> 1000);

    assertThat(forecaster.forecast().expected(1800)).isCloseTo(1000, withinPercentage(1));
    assertThat(quantile(0.1)).isBetween(800.0, 990.0);
    assertThat(quantile(0.9)).isBetween(1010.0, 1250.0);
  }

  @Test
  void aTrendIsCarriedOnWithinTheFirstHour() {
    watch(HOUR, second -> 1000 + second / 2);

    assertThat(forecaster.forecast().expected(300)).isCloseTo(2950, withinPercentage(3));
  }

  @Test
  void aDailyRiseIsForeseenBeforeThereIsAnySignOfIt() {
    watch(4 * DAY + 8 * HOUR, ForecasterTest::officeHours);

    assertThat(forecaster.forecast().expected(60)).isCloseTo(1000, withinPercentage(10));
    assertThat(forecaster.forecast().expected(2.5 * HOUR)).isGreaterThan(2300);
  }

  @Test
  void aWeeklyCycleTellsASaturdayFromAFriday() {
    DoubleUnaryOperator weekdays =
        second -> (int) (second / DAY + 1) % 7 < 5 ? officeHours(second) : 1000;

    watch(24 * DAY + 8 * HOUR, weekdays);
    double friday = forecaster.forecast().expected(2.5 * HOUR);
    watch(DAY, weekdays);

    assertThat(friday).isGreaterThan(2300);
    assertThat(forecaster.forecast().expected(2.5 * HOUR)).isLessThan(1300);
  }

  @Test
  void aBurstIsExpectedToPassWhereEarlierOnesDid() {
    double[] starts = random.doubles(40, 0, 3 * DAY).toArray();
    watch(
        3 * DAY,
        second ->
            Arrays.stream(starts).anyMatch(it -> second > it && second < it + 600) ? 5000 : 1000);
    watch(HOUR, second -> 1000);

    watch(300, second -> 5000);

    assertThat(forecaster.forecast().expected(30)).isGreaterThan(3500);
    assertThat(forecaster.forecast().expected(1800)).isLessThan(2000);
  }

  @Test
  void theIntervalHoldsTheTruthAboutAsOftenAsItSays() {
    double[] level = {1000};
    DoubleUnaryOperator walk = second -> level[0] *= Math.exp(0.004 * random.nextGaussian());
    watch(DAY, walk);

    int inside = 0;
    for (int i = 0; i < 300; i++) {
      double low = quantile(0.1);
      double high = quantile(0.9);
      watch(1800, walk);
      inside += level[0] >= low && level[0] <= high ? 1 : 0;
    }

    assertThat(inside / 300.0).isBetween(0.68, 0.92);
  }

  @Test
  void theIntervalNarrowsWithHistoryAndWidensAfterErrors() {
    watch(600, second -> 1000 + 10 * random.nextGaussian());
    double atFirst = quantile(0.9) / quantile(0.1) - 1;
    watch(DAY, second -> 1000 + 10 * random.nextGaussian());
    double settled = quantile(0.9) / quantile(0.1) - 1;
    watch(HOUR, second -> (int) (second / 420) % 3 == 0 ? 1300 : 900);

    assertThat(settled).isLessThan(atFirst / 3);
    assertThat(quantile(0.9) / quantile(0.1) - 1).isGreaterThan(2 * settled);
  }

  @Test
  void aSeedFromLastMonthAtAnotherScaleStillGivesTheDailyCycle() {
    forecaster.seed(Loads.of(5 * DAY, ForecasterTest::officeHours));
    now = (long) (35 * DAY + 7 * HOUR);

    watch(HOUR, second -> 10 * officeHours(second));

    assertThat(forecaster.forecast().expected(2.5 * HOUR)).isBetween(23_000.0, 36_000.0);
  }

  private static double officeHours(double second) {
    double hour = second % DAY / HOUR;
    return hour >= 9 && hour < 17 ? 3000 : 1000;
  }

  private double quantile(double probability) {
    return forecaster.forecast().quantile(HALF_AN_HOUR, probability).perSecond();
  }

  private void watch(double seconds, DoubleUnaryOperator rate) {
    for (long end = now + (long) seconds; now < end; now += 10) {
      forecaster.add(FakeJob.START.plusSeconds(now + 10), 10, rate.applyAsDouble((double) now));
    }
  }
}
