package io.millrace.workload;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.probe.Traced;
import io.millrace.workload.text.Result;
import io.millrace.workload.text.Sentence;
import io.millrace.workload.text.Text;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Stages that only pass sentences on: what is measured is the network. */
@Command(name = "speed-of-light", description = "Passes sentences along a chain of empty stages.")
class SpeedOfLight implements Workload {
  @Mixin private TextOptions options = new TextOptions();

  @Option(names = "--words", description = "The words of a sentence.")
  private int words = 20;

  @Option(names = "--emit-stages", description = "The number of stages that only emit.")
  private int emitStages = 2;

  @Override
  public void define(StreamExecutionEnvironment job) {
    Topology topology = topology(job, 2000);
    emit(topology, topology.sentences("sentences", 0), "speed_of_light");
  }

  final Topology topology(StreamExecutionEnvironment job, double rate) {
    return new Topology(job, options, rate, Text.Limit.ofWords(words));
  }

  /** The last stage stores how many characters of each sentence have come through. */
  final void emit(Topology topology, DataStream<Traced<Sentence>> input, String table) {
    checkStages(emitStages);
    DataStream<Traced<Sentence>> sentences = input;
    for (int i = 1; i < emitStages; i++) {
      sentences =
          topology
              .stage("emit-" + i, sentences, Sentence.class, (it, out) -> out.collect(it))
              .rebalance();
    }
    DataStream<Traced<Result>> counts =
        topology.stage(
            "emit-" + emitStages,
            sentences,
            Result.class,
            (it, out) -> out.collect(Result.numbered(it.sequence(), it.text().length())));
    topology.store(counts.rebalance(), table, "sentence INTEGER", "characters INTEGER");
  }

  static void checkStages(int stages) {
    checkArgument(stages >= 1 && stages <= 100, "A chain has from 1 to 100 stages.");
  }
}
