package io.millrace.workload;

import io.millrace.probe.Traced;
import io.millrace.workload.text.KeywordCount;
import io.millrace.workload.text.Result;
import io.millrace.workload.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Splits sentences into words, keeps the keywords and counts each. */
@Command(name = "grep-count", description = "Counts keywords in a stream of sentences.")
final class GrepCount implements Workload {
  private static final Text.Limit SENTENCE = new Text.Limit(60, 119);

  @Mixin private TextOptions options = new TextOptions();

  @Option(names = "--keywords", split = ",", description = "The words to count.")
  private List<String> keywords = List.of("the", "and", "to", "a", "of", "it", "in");

  @Override
  public void define(StreamExecutionEnvironment job) {
    Set<String> wanted =
        keywords.stream()
            .map(it -> it.strip().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Topology topology = new Topology(job, options, 1000, SENTENCE);
    DataStream<Traced<String>> words =
        topology.stage(
            "unigram",
            topology.sentences("sentences", 0),
            String.class,
            (sentence, out) -> sentence.words().forEach(out::collect));
    DataStream<Traced<String>> found =
        topology.stage(
            "identify",
            words.rebalance(),
            String.class,
            (word, out) -> {
              if (wanted.contains(word)) {
                out.collect(word);
              }
            });
    DataStream<Traced<Result>> counts =
        topology.stage(
            "count", found.keyBy(Traced::value, Types.STRING), Result.class, new KeywordCount());
    topology.store(
        counts.keyBy(it -> it.value().id(), Types.STRING),
        "grep_count",
        "keyword TEXT",
        "count INTEGER");
  }
}
