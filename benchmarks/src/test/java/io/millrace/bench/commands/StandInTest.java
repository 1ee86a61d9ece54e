package io.millrace.bench.commands;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.flink.FlinkCluster;
import io.millrace.flink.FlinkJob;
import io.millrace.job.Operator;
import io.millrace.job.OperatorSample;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Observation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandInTest {
  @Test
  void everyPollReadsTheWholeJob(@TempDir Path folder) throws IOException {
    try (StandIn standIn = new StandIn(1, 1, folder)) {
      FlinkCluster cluster = FlinkCluster.connect(standIn.addresses().get(0).toString());
      FlinkJob job = cluster.job(cluster.jobs().orElseThrow().get(0).id(), Optional.empty());

      for (int poll = 0; poll < 3; poll++) {
        Snapshot snapshot = ((Observation.Running) job.observe()).snapshot();

        assertThat(snapshot.graph()).isEqualTo(SyntheticJob.GRAPH);
        assertThat(snapshot.complete()).isTrue();
        for (Operator operator : snapshot.graph().operators()) {
          OperatorSample sample = snapshot.operator(operator.id());
          assertThat(sample.jvm().coresEach()).isEqualTo(16);
          assertThat(sample.partitions()).isEqualTo(operator.isSource() ? 12 : 0);
          assertThat(sample.subtasks())
              .allMatch(it -> operator.isSource() ? it.backlog() >= 0 : it.watermark() > 0);
        }
      }
    }
  }
}
