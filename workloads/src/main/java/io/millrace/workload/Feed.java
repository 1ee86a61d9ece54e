package io.millrace.workload;

import static java.util.Objects.requireNonNull;

import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.load.Topic;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The generator as a job of its own. One subtask keeps each partition in order. */
@Command(name = "feed", description = "Writes the load to a Kafka or Pulsar topic.")
final class Feed implements Workload {
  static final String TO = "--to";

  @Mixin private LoadOptions load = new LoadOptions();

  @Option(names = TO, required = true, paramLabel = "URL", description = TopicUrl.FORMS)
  private @Nullable Topic topic;

  @Override
  public void define(StreamExecutionEnvironment job) {
    load.applyTo(Load.of(new Rate.Constant(1000)))
        .addTo(job, "load")
        .setParallelism(1)
        .sinkTo(requireNonNull(topic).sink())
        .name("topic")
        .uid("topic")
        .setParallelism(1);
  }
}
