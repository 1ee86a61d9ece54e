package io.millrace.scale.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.Scenario;
import java.time.Duration;
import java.util.Collection;
import org.junit.jupiter.api.Test;

class ChronicleTest {
  private static final int HOUR = 3600;

  private final Scenario scenario = new Scenario();

  @Test
  void theStretchesOfARunAddUpToItsSummary() {
    scenario.run(500, HOUR - 60).run(8000, HOUR).run(500, HOUR);
    Summary summary = scenario.summary();
    scenario.restartMillrace();

    Collection<Stretch> stretches = scenario.log.stretches.values();
    assertThat(stretches).hasSize(3);
    assertThat(stretches.stream().mapToDouble(Stretch::slotHours).sum())
        .isCloseTo(summary.slotHours(), within(1e-9));
    assertThat(stretches.stream().mapToInt(Stretch::rescales).sum())
        .isPositive()
        .isEqualTo(summary.rescales());
    assertThat(stretches.stream().map(Stretch::watched).reduce(Duration::plus))
        .hasValue(summary.watched());
  }

  @Test
  void eachStretchIsSizedForItsOwnPeak() {
    scenario.run(8000, HOUR / 2.0).run(500, HOUR);

    assertThat(scenario.log.stretches.values())
        .map(it -> it.slotsForPeak().orElseThrow())
        .containsExactly(10, 1);
  }

  @Test
  void theForecastOfASteadyLoadLiesWithinItsBand() {
    scenario.run(500, HOUR);

    assertThat(scenario.log.standing.forecast())
        .isNotEmpty()
        .allSatisfy(
            band -> {
              assertThat(band.expected().perSecond()).isCloseTo(500, within(10.0));
              assertThat(band.expected().perSecond())
                  .isBetween(band.low().perSecond(), band.high().perSecond());
            });
  }
}
