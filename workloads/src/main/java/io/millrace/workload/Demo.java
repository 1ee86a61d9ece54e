package io.millrace.workload;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.CountFiles;
import io.millrace.workload.stage.CountStage;
import io.millrace.workload.stage.CountStage.Counted;
import io.millrace.workload.stage.Work;
import io.millrace.workload.stage.WorkStage;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Orders are looked up and counted. The stages wait, so eight slots fit on any machine. */
@Command(
    name = "demo",
    description = "A lookup and a count per key, under a load that rises and falls once.")
final class Demo implements Workload {
  /** Keeps 1.5 lookup subtasks busy at the base and 6.8 at the peak. */
  private static final Rate RISE_AND_FALL =
      Rate.parse("schedule:0s=375,15s=375,50s=1700,65s=1700,100s=375");

  @Mixin private LoadOptions load = new LoadOptions();

  @Option(names = "--lookup-time", description = "How long a record's lookup waits.")
  private Duration lookupTime = Duration.ofMillis(4);

  @Option(names = "--count-time", description = "How long counting a record waits.")
  private Duration countTime = Duration.ofNanos(1_500_000);

  @Option(names = "--out", description = "A folder for each order's count, written exactly once.")
  private @Nullable String out;

  @Override
  public void define(StreamExecutionEnvironment job) {
    DataStream<Counted> counts =
        load.applyTo(Load.of(RISE_AND_FALL))
            .addTo(job, "orders")
            .rebalance()
            .map(new WorkStage<>(Work.waiting(lookupTime)))
            .name("lookup")
            .uid("lookup")
            .keyBy(Event::key)
            .map(new CountStage(Work.waiting(countTime)))
            .name("count")
            .uid("count");
    if (out == null) {
      counts.sinkTo(new DiscardingSink<>()).name("discard").uid("discard");
    } else {
      counts.sinkTo(CountFiles.in(out)).name("files").uid("files");
    }
  }
}
