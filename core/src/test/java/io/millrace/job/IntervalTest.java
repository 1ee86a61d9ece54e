package io.millrace.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.fake.FakeJob;
import io.millrace.fake.Stage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IntervalTest {
  private final FakeJob job = new FakeJob();
  private final Stage source = job.stage("source", 1000);
  private Snapshot first;

  @BeforeEach
  void runForAWhile() {
    job.rate = second -> 400;
    job.advance(20);
    first = job.snapshot();
  }

  @Test
  void ratesComeFromTheSubtasksOwnClocksHoweverLateTheRequestWas() {
    job.advance(10);

    Activity activity =
        Interval.between(first, later(job.snapshot(), 7)).orElseThrow().of(source.id());

    assertThat(activity.in()).isCloseTo(400, within(1e-6));
    assertThat(activity.subtasks().get(0).busy()).isCloseTo(0.4, within(1e-6));
  }

  @Test
  void metricsThatWereNotRefreshedAreUnknownAndNotZero() {
    assertThat(Interval.between(first, later(first, 5))).isEmpty();
  }

  @Test
  void countersAreNotComparedAcrossARestartEvenWhenTheyHaveGrownPastTheOldOnes() {
    job.restart(1);
    job.advance(100);

    assertThat(Interval.between(first, job.snapshot())).isEmpty();
    assertThat(job.snapshot().restarts()).isEqualTo(1);
  }

  private static Snapshot later(Snapshot it, int seconds) {
    return new Snapshot(
        it.at().plusSeconds(seconds),
        it.deployment(),
        it.graph(),
        it.operators(),
        it.checkpoints(),
        it.cluster());
  }
}
