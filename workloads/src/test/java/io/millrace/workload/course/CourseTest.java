package io.millrace.workload.course;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.agent.train.Sample;
import io.millrace.workload.load.Rate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CourseTest {
  @ParameterizedTest
  @ValueSource(strings = {"linear-road", "sawtooth"})
  void aThinnedStretchStandsForAllTheRecordsOfItsRate(String name) {
    Rate rate = new Rate.Constant(7000);
    Sample.Stretch<?> stretch =
        Thinned.stretch(
            Course.named(name).maker(), 1, rate, 600, ofMinutes(10), ofMinutes(10), 6000);
    List<Long> times = new ArrayList<>();
    stretch.records().forEachRemaining(record -> times.add(record.getTimestamp()));

    assertThat(times).isSorted();
    assertThat(times.size() * stretch.scale()).isCloseTo(rate.recordsBy(1200), withinPercentage(1));
  }
}
