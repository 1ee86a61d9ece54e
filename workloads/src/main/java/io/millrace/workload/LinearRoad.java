package io.millrace.workload;

import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Reports;
import io.millrace.workload.linearroad.Stops;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import java.nio.file.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each vehicle reports every 30 s, so a rate of 1,000 a second is 30,000 vehicles on the road. */
@Command(
    name = "linear-road",
    description = "Counts each vehicle's stops over 10 minutes, sliding by 5 seconds.")
final class LinearRoad implements Workload {
  @Mixin private LoadOptions load = new LoadOptions();

  @Option(names = "--file", description = "Reads reports in Linear Road's format instead.")
  private @Nullable Path file;

  @Mixin private PackingOptions packing = new PackingOptions();

  @Override
  public void define(StreamExecutionEnvironment job) {
    DataStream<Report> reports =
        file == null
            ? Reports.generated(job, load.applyTo(Load.of(new Rate.Constant(1000))))
            : Reports.fromFile(job, file);
    Stops.of(reports, packing.threshold())
        .name("stops")
        .uid("stops")
        .sinkTo(new DiscardingSink<>())
        .name("discard")
        .uid("discard");
  }
}
