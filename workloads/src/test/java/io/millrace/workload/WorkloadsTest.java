package io.millrace.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadsTest {
  @Test
  void theDemoHasThreeVerticesAndFixesNoParallelism() {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
    Workloads.define(job, "demo");

    assertThat(job.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources())
        .noneMatch(JobVertex::isParallelismConfigured)
        .extracting(JobVertex::getName)
        .containsExactly("Source: orders", "lookup", "count -> discard: Writer");
  }

  @Test
  void aBoundedDemoRunsToItsEnd() {
    String[] args = {"demo", "--rate", "5000", "--records", "200", "--zipf", "1.1"};
    assertThatNoException().isThrownBy(() -> Workloads.main(args));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dmeo                           | choose from: demo
          demo --speed 3                 | does not take '--speed'; its options are
          demo --rate fast               | '--rate': Write a rate as 500
          demo --keys many               | '--keys': 'many' is not an int
          demo --partitions 0            | from 1 to 32768 partitions
          sawtooth --agent none.agent    | There is no agent's file none.agent
          sawtooth --pack-within 0s      | from 1 ms to a day
          sawtooth --pack-after 1s --pack-within 1s | without --pack-within
          demo --zipf 1 --top-share 0.4  | not both
          demo --from orders             | Write a topic as kafka://HOST:PORT/TOPIC or pulsar://
          demo --from kafka://a:1/b --keys 9 | give those options to 'feed'
          feed                           | Missing required option: '--to=URL'
          """)
  void aBadArgumentIsExplained(String line, String explanation) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Workloads.main(line.split(" ")))
        .withMessageContaining(explanation);
  }
}
