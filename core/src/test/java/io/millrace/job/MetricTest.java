package io.millrace.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.ProbedJob;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricTest {
  private final ProbedJob probed = new ProbedJob("work");

  @ParameterizedTest
  @CsvSource({
    "HEAP_AVAILABLE_PERCENT, 90",
    "THREAD_SHARE_PERCENT, 60",
    "CORE_IDLE_PERCENT, 80",
    "BACK_PRESSURE_MS_PER_MINUTE, 0",
    "EXECUTE_LATENCY_MS, 9",
    "TRANSMISSION_LATENCY_MS, 87.5",
    "BUSY_MS_PER_RECORD, 10",
    "BUSY_PERCENT, 50",
    "UPTIME_SECONDS, 20",
    "SLOTS, 4",
    "RECORDS_IN_PER_SECOND, 200",
    "BUSIEST_SUBTASK_IN_PER_SECOND, 50"
  })
  void aMetricFollowsItsFormula(Metric metric, double expected) {
    probed.noise = 0;

    assertThat(metric.of(lastRows().get(1))).isCloseTo(expected, within(0.01));
  }

  @Test
  void garbageCollectionIsCountedByTheMinute() {
    probed.work.gcShare = 0.1;

    assertThat(Metric.GC_MS_PER_MINUTE.of(lastRows().get(1))).isCloseTo(6000, within(0.01));
  }

  @Test
  void whatWasNotMeasuredIsUnknownAndNotZero() {
    assertThat(Metric.EXECUTE_LATENCY_MS.of(lastRows().get(0))).isNaN();
  }

  @Test
  void eachOfTheSevenClassesHasAMetric() {
    assertThat(Arrays.stream(Metric.values()).map(Metric::category).distinct()).hasSize(7);
  }

  @Test
  void noIntervalSpansARestart() {
    probed.run(200, 200, 25).rescale(3).run(200, 200, 25);

    assertThat(new Recording(probed.snapshots).intervals(Duration.ofSeconds(10)))
        .extracting(it -> it.of(probed.work.id()).parallelism())
        .containsExactly(4, 4, 3, 3);
  }

  private List<MetricRow> lastRows() {
    List<Snapshot> snapshots = probed.run(200, 200, 20).snapshots;
    return MetricRow.of(new Recording(snapshots).intervals(Duration.ZERO).get(2));
  }
}
