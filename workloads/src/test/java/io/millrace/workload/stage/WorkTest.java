package io.millrace.workload.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class WorkTest {
  private static final Duration COST = Duration.ofNanos(200_000);
  private static final int RECORDS = 250;

  @Test
  void waitingTakesItsCostOnTheWallClock() throws Exception {
    assertThat(meanCost(Work.waiting(COST), System::nanoTime)).isGreaterThanOrEqualTo(COST);
  }

  @Test
  void computingTakesItsCostOnTheProcessor() throws Exception {
    LongSupplier processorTime = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
    assertThat(meanCost(Work.computing(COST), processorTime)).isGreaterThanOrEqualTo(COST);
  }

  @Test
  void aCancelledTaskStopsWaiting() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(Work.waiting(Duration.ofDays(1))::perform)
        .isInstanceOf(InterruptedException.class);
  }

  private static Duration meanCost(Work work, LongSupplier nanos) throws InterruptedException {
    long start = nanos.getAsLong();
    for (int i = 0; i < RECORDS; i++) {
      work.perform();
    }
    return Duration.ofNanos(nanos.getAsLong() - start).dividedBy(RECORDS);
  }
}
