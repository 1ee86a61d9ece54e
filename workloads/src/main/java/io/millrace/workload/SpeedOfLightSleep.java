package io.millrace.workload;

import io.millrace.probe.Traced;
import io.millrace.workload.stage.Work;
import io.millrace.workload.text.Sentence;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The same chain, behind stages that sleep: work that waits. */
@Command(name = "speed-of-light-sleep", description = "The same, with stages that sleep first.")
final class SpeedOfLightSleep extends SpeedOfLight {
  @Option(names = "--sleep", description = "How long a sentence sleeps in each such stage.")
  private Duration sleep = Duration.ofMillis(4);

  @Option(names = "--sleep-stages", description = "The number of stages that sleep.")
  private int sleepStages = 2;

  @Override
  public void define(StreamExecutionEnvironment job) {
    checkStages(sleepStages);
    Topology topology = topology(job, 300);
    DataStream<Traced<Sentence>> sentences = topology.sentences("sentences", 0);
    for (int i = 1; i <= sleepStages; i++) {
      Work work = Work.waiting(sleep);
      sentences =
          topology
              .stage(
                  "sleep-" + i,
                  sentences,
                  Sentence.class,
                  (sentence, out) -> {
                    work.perform();
                    out.collect(sentence);
                  })
              .rebalance();
    }
    emit(topology, sentences, "speed_of_light_sleep");
  }
}
