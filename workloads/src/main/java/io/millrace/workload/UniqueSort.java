package io.millrace.workload;

import io.millrace.probe.Traced;
import io.millrace.workload.text.Result;
import io.millrace.workload.text.Sentence;
import io.millrace.workload.text.Text;
import java.util.LinkedHashSet;
import java.util.stream.Collectors;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Two branches drop each sentence's repeated words and sort the rest: work that allocates. */
@Command(name = "unique-sort", description = "Sorts the distinct words of two streams' sentences.")
final class UniqueSort implements Workload {
  @Mixin private TextOptions options = new TextOptions();

  @Override
  public void define(StreamExecutionEnvironment job) {
    Topology topology = new Topology(job, options, 500, Text.Limit.ofWords(30));
    DataStream<Traced<Sentence>> sorted = branch(topology, "a", 0).union(branch(topology, "b", 1));
    DataStream<Traced<Result>> merged =
        topology.stage(
            "merge",
            sorted.rebalance(),
            Result.class,
            (sentence, out) -> out.collect(Result.numbered(sentence.sequence(), sentence.text())));
    topology.store(merged.rebalance(), "unique_sort", "sentence INTEGER", "words TEXT");
  }

  /** The first branch's sentences get the even numbers, and the second one's the odd. */
  private static DataStream<Traced<Sentence>> branch(Topology topology, String name, int index) {
    DataStream<Traced<Sentence>> unique =
        topology.stage(
            "unique-" + name,
            topology.sentences("sentences-" + name, index),
            Sentence.class,
            (sentence, out) -> out.collect(sentence.with(new LinkedHashSet<>(sentence.words()))));
    return topology.stage(
        "sort-" + name,
        unique.rebalance(),
        Sentence.class,
        (sentence, out) -> {
          String sorted = sentence.words().stream().sorted().collect(Collectors.joining(" "));
          out.collect(new Sentence(2 * sentence.sequence() + index, sentence.key(), sorted));
        });
  }
}
