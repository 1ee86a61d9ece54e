package io.millrace.workload;

import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.sawtooth.Readings;
import io.millrace.workload.sawtooth.Squares;
import io.millrace.workload.sawtooth.Teeth;
import java.time.Duration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "sawtooth",
    description = "Sums the squares of each key's values over 15 minutes, sliding by a second.")
final class Sawtooth implements Workload {
  private static final Duration SPAN = Duration.ofDays(30);

  @Mixin private LoadOptions options = new LoadOptions();
  @Mixin private PackingOptions packing = new PackingOptions();

  @Override
  public void define(StreamExecutionEnvironment job) {
    long seed = options.applyTo(Load.of(new Rate.Constant(1))).seed();
    Load load = options.applyTo(Load.of(Teeth.POSTER.rate(seed, SPAN)));
    Squares.of(Readings.generated(job, load), packing.threshold())
        .name("squares")
        .uid("squares")
        .sinkTo(new DiscardingSink<>())
        .name("discard")
        .uid("discard");
  }
}
