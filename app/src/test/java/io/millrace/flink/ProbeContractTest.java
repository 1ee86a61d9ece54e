package io.millrace.flink;

import static io.millrace.flink.TestCluster.snapshotOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.Interval;
import io.millrace.job.Metric;
import io.millrace.job.MetricRow;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import io.millrace.probe.Probe;
import io.millrace.probe.Traced;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.Work;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;

/** What the probe reports is what Millrace reads. A busy machine only makes times longer. */
class ProbeContractTest {
  private static final long LATE_MILLIS = 60_000;

  @Test
  void everyTimeThatTheProbeMeasuresIsReadAtItsStageAndEdge() throws Exception {
    try (TestCluster cluster = new TestCluster(2, Map.of())) {
      FlinkJob job = cluster.engineOf(cluster.submit("probed", ProbeContractTest::define));

      Snapshot from = snapshotOf(job, it -> it.measuredDelay() > 0);
      Snapshot to = snapshotOf(job, it -> it.measuredDelay() > 0 && hasMoreTraces(it, from));

      Interval interval = Interval.between(from, to).orElseThrow();
      assertThat(to.measuredDelay()).isBetween(60.0, 600.0);
      assertThat(interval.transmissionLatency(id(to, "events"), 0)).isBetween(60.0, 600.0);
      assertThat(interval.executeLatency(id(to, "slow"))).isBetween(0.004, 4.0);
      List<OperatorId> inputs =
          to.graph().operator(id(to, "end")).inputs().stream().map(it -> it.from()).toList();
      assertThat(interval.transmissionLatency(id(to, "end"), inputs.indexOf(id(to, "held"))))
          .isGreaterThan(0.3);
      assertThat(interval.transmissionLatency(id(to, "end"), inputs.indexOf(id(to, "slow"))))
          .isPositive();
      assertThat(Metric.THREAD_SHARE_PERCENT.of(MetricRow.of(interval).get(0)))
          .isBetween(0.0, 100.0);
      assertThat(Metric.CORES.of(MetricRow.of(interval).get(0))).isPositive();
    }
  }

  /** One branch takes 10 ms a record. The other's records wait in a buffer for up to 2 s. */
  private static void define(StreamExecutionEnvironment env) {
    env.getCheckpointConfig().disableCheckpointing();
    DataStream<Event> events = Load.of(new Rate.Constant(20)).addTo(env, "events");
    DataStream<Traced<Long>> numbers =
        Probe.first(
                events,
                event -> event.dueMillis() - LATE_MILLIS,
                (event, out) -> out.collect(event.sequence()),
                Types.LONG)
            .rebalance();
    DataStream<Traced<Long>> slow = waiting(numbers, 10).name("slow");
    DataStream<Traced<Long>> held = waiting(numbers, 0).name("held").setBufferTimeout(2000);
    Probe.last(slow.union(held).rebalance(), (number, out) -> out.collect(number), Types.LONG)
        .name("end")
        .sinkTo(new DiscardingSink<>());
  }

  private static SingleOutputStreamOperator<Traced<Long>> waiting(
      DataStream<Traced<Long>> input, int millis) {
    Work work = Work.waiting(Duration.ofMillis(millis));
    return Probe.next(
        input,
        (number, out) -> {
          work.perform();
          out.collect(number);
        },
        Types.LONG);
  }

  private static boolean hasMoreTraces(Snapshot now, Snapshot before) {
    return traces(now) > traces(before) + 200;
  }

  private static double traces(Snapshot snapshot) {
    return snapshot.operator(id(snapshot, "end")).probe().orElseThrow().execute().traces();
  }

  private static OperatorId id(Snapshot snapshot, String name) {
    return snapshot.graph().find(name).get(0).id();
  }
}
