package io.millrace.bench.autopilot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.bench.autopilot.jobs.DelaySink;
import io.millrace.bench.autopilot.jobs.SteppedJob;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.api.common.JobID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SteppedJobTest {
  @ParameterizedTest
  @EnumSource
  void aJobStartsOnTwoSlotsAndDeliversRecords(SteppedJob job, @TempDir Path folder)
      throws Exception {
    DelaySink.forget();
    try (TrialCluster cluster = new TrialCluster(folder)) {
      JobID id = cluster.submit(job.graph(cluster.settings(), job.step(Duration.ofHours(1))));

      await().atMost(Duration.ofMinutes(2)).until(() -> DelaySink.deliveries().size() > 100);
      assertThat(cluster.parallelism(id)).contains(2).allMatch(subtasks -> subtasks <= 2);
    }
  }
}
