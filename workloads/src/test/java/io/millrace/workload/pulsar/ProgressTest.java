package io.millrace.workload.pulsar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.millrace.workload.load.Partition;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private static final long EARLIER = 100;
  private static final long FEED = 200;
  private static final long LATER = 300;

  private final Progress restored = new Progress(new Partition(3, 4, FEED, 10));

  @Test
  void whatTheCheckpointCoversIsPassedOver() {
    assertThat(restored.advanceTo(EARLIER, 99)).isFalse();
    assertThat(restored.advanceTo(FEED, 9)).isFalse();
    assertThat(restored.advanceTo(FEED, 10)).isTrue();
    assertThat(restored.advanceTo(FEED, 10)).isFalse();
    assertThat(restored.advanceTo(LATER, 0)).isTrue();
    assertThat(restored.position()).isEqualTo(new Partition(3, 4, LATER, 1));
  }

  @Test
  void aGapFailsTheJob() {
    assertThatIllegalStateException()
        .isThrownBy(() -> restored.advanceTo(FEED, 11))
        .withMessageContaining("records of partition 3");
    assertThatIllegalStateException().isThrownBy(() -> restored.advanceTo(LATER, 1));
  }

  @Test
  void aNewJobBeginsWhereTheSubscriptionStands() {
    Progress fresh = new Progress(new Partition(3, 4, Progress.NO_FEED, 0));
    fresh.written(FEED, 59);

    assertThat(fresh.advanceTo(FEED, 49)).isTrue();
    assertThat(fresh.backlog()).isEqualTo(10);
  }

  @Test
  void theBacklogIsTheRestOfThisFeedAndAllOfLaterOnes() {
    restored.written(EARLIER, 99);
    assertThat(restored.backlog()).isZero();
    restored.written(FEED, 14);
    restored.written(LATER, 1);
    assertThat(restored.backlog()).isEqualTo(7);
  }
}
