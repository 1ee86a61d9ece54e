package io.millrace.workload.linearroad;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/** Streams of position reports, with timestamps and watermarks. */
public final class Reports {
  private Reports() {}

  /** One report for each of the load's records, at the time that it falls due. */
  public static DataStream<Report> generated(StreamExecutionEnvironment job, Load load) {
    return load.addTo(job, "reports")
        .map(new Driving(new Traffic(load.seed()), load.rate()))
        .name("drive")
        .uid("drive");
  }

  /** The position reports of a file that is in order of time, as fast as the job takes them. */
  public static DataStream<Report> fromFile(StreamExecutionEnvironment job, Path file) {
    checkArgument(Files.isRegularFile(file), "There is no file %s.", file);
    FileSource<String> lines =
        FileSource.forRecordStreamFormat(
                new TextLineInputFormat(), new org.apache.flink.core.fs.Path(file.toUri()))
            .build();
    return job.fromSource(lines, WatermarkStrategy.noWatermarks(), "reports")
        .uid("reports")
        .forceNonParallel()
        .flatMap(Reports::parse, Types.POJO(Report.class))
        .name("parse")
        .uid("parse")
        .forceNonParallel()
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Report>forMonotonousTimestamps()
                .withTimestampAssigner((report, unused) -> 1000L * report.time))
        .uid("timestamps")
        .forceNonParallel();
  }

  private static void parse(String line, Collector<Report> out) {
    if (!line.isBlank()) {
      Report report = Report.parse(line);
      if (report.type == 0) {
        out.collect(report);
      }
    }
  }

  /** Finds the second of the load in which a record falls, and its rank in that second. */
  static final class Driving implements MapFunction<Event, Report> {
    private final Traffic traffic;
    private final Rate rate;
    private int second;

    Driving(Traffic traffic, Rate rate) {
      this.traffic = traffic;
      this.rate = rate;
    }

    @Override
    public Report map(Event event) {
      while (event.sequence() < firstIn(second)) {
        second--;
      }
      while (event.sequence() >= firstIn(second + 1)) {
        second++;
      }
      return traffic.report(second, (int) (event.sequence() - firstIn(second)));
    }

    private long firstIn(int time) {
      return (long) Math.ceil(rate.recordsBy(time));
    }
  }
}
