package io.millrace.bench.prediction;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.probe.Probe;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.text.Sentence;
import io.millrace.workload.text.Text;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** What the probe costs where it shows most: on stages that do nothing, running flat out. */
final class ProbeCost {
  private static final int RECORDS = 1_500_000;
  private static final int WARM_UP_PAIRS = 2;
  private static final int PAIRS = 11;
  private static final TypeInformation<Sentence> TYPE = TypeInformation.of(Sentence.class);
  private static final Text TEXT = Text.generated(Text.Limit.ofWords(20));
  private static final FlatMapFunction<Sentence, Sentence> PASS = (it, out) -> out.collect(it);

  private ProbeCost() {}

  /** Pairs of runs, each in the other order than the last; the medians of each kind count. */
  static List<Figure> measure() throws Exception {
    System.err.println("Running a chain with and without the probe");
    double[][] nanos = new double[2][PAIRS];
    for (int pair = -WARM_UP_PAIRS; pair < PAIRS; pair++) {
      for (int turn = 0; turn < 2; turn++) {
        int probed = Math.floorMod(pair + turn, 2);
        nanos[probed][Math.max(0, pair)] = cpuNanosPerRecord(probed == 1);
      }
    }
    Arrays.stream(nanos).forEach(Arrays::sort);
    String name = "Three empty stages with the probe, CPU ns a record";
    return List.of(
        new Figure(
            name, nanos[1][PAIRS / 2], "without", nanos[0][PAIRS / 2], Target.ratioAtMost(1.02)));
  }

  private static double cpuNanosPerRecord(boolean probed) throws Exception {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(1);
    DataStream<Event> events =
        Load.of(new Rate.Constant(1e9)).withRecords(RECORDS).addTo(job, "events");
    (probed ? withProbe(events) : plain(events)).sinkTo(new DiscardingSink<>());
    long before = cpuNanos();
    job.execute();
    return (double) (cpuNanos() - before) / RECORDS;
  }

  private static DataStream<Sentence> withProbe(DataStream<Event> events) {
    var sentences = Probe.first(events, Event::dueMillis, TEXT, TYPE);
    return Probe.last(Probe.next(sentences.rebalance(), PASS, TYPE).rebalance(), PASS, TYPE);
  }

  private static DataStream<Sentence> plain(DataStream<Event> events) {
    return events
        .flatMap(TEXT, TYPE)
        .rebalance()
        .flatMap(PASS, TYPE)
        .rebalance()
        .flatMap(PASS, TYPE);
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
