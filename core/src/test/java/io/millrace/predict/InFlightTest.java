package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Scenario;
import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Interval;
import io.millrace.job.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InFlightTest {
  @Test
  void aSubtaskInALongWaitThatFlinkHasNotBookedIsNotTakenToHoldAQueue() {
    Scenario scenario = new Scenario(Edge.Kind.HASH);
    Snapshot snapshot = scenario.run(500, 10).job.snapshot();
    Activity source = new Activity(List.of(subtask(520, 0.9, 1e6)), 0);
    Activity work = new Activity(List.of(subtask(500, 0.5, 1e6), subtask(0, 0, 10)), 0);
    InFlight queue = new InFlight(snapshot.graph().operator(scenario.work.id()), true, 1);

    queue.add(
        new Interval(
            snapshot,
            snapshot,
            1,
            false,
            Map.of(scenario.source.id(), source, scenario.work.id(), work)),
        false);

    assertThat(queue.isQueuing()).isFalse();
    assertThat(queue.lag()).isEqualTo(20);
  }

  private static Activity.Subtask subtask(double rate, double idle, double total) {
    return new Activity.Subtask(rate, rate, 0, 1 - idle, idle, 0, Double.NaN, Double.NaN, total);
  }
}
