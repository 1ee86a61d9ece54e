package io.millrace.workload.linearroad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.pack.Threshold;
import io.millrace.workload.Workloads;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Rate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinearRoadTest {
  @Test
  void vehiclesReportEveryThirtySecondsWhileTheRateRises() {
    Map<Integer, List<Report>> trips =
        drive(Rate.parse("step:20,50,10m"))
            .collect(Collectors.groupingBy(report -> report.vehicle));

    assertThat(trips).hasSizeGreaterThan(1000);
    for (List<Report> trip : trips.values()) {
      assertThat(trip).hasSizeLessThanOrEqualTo(60);
      for (int i = 1; i < trip.size(); i++) {
        assertThat(trip.get(i).time - trip.get(i - 1).time).isEqualTo(30);
        assertThat(Math.abs(trip.get(i).position - trip.get(i - 1).position))
            .isEqualTo(44 * trip.get(i).speed);
        assertThat(trip.get(i).segment).isBetween(0, 99);
      }
    }
  }

  @Test
  void someVehiclesStopAndSomePairsStandAtOneSpot() {
    Map<List<Integer>, Long> standing =
        drive(new Rate.Constant(40))
            .filter(report -> report.speed == 0)
            .map(at -> List.of(at.time, at.expressway, at.direction, at.lane, at.position))
            .collect(Collectors.groupingBy(spot -> spot, Collectors.counting()));

    assertThat(standing.values()).contains(1L, 2L);
  }

  @Test
  void stopsAreCountedInOrderOfTimeNotOfArrival() {
    List<Report> reports =
        Stream.of("0,0,7,0,0,1,0,0,9", "0,60,7,0,0,1,0,0,99", "0,30,7,2,0,1,0,0,99")
            .map(Report::parse)
            .toList();

    assertThat(Stops.countIn(reports)).isEqualTo(2);
  }

  @Test
  void aFilesConsecutiveStandstillsAreOneStop(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("reports.dat"),
            """
            0,0,7,0,0,1,0,10,53000,-1,-1,-1,-1,-1,-1
            0,30,7,0,0,1,0,10,53000,-1,-1,-1,-1,-1,-1
            2,40,7,55,-1,-1,-1,-1,-1,12,-1,-1,-1,-1,-1

            0,60,7,40,0,1,0,10,54760,-1,-1,-1,-1,-1,-1
            0,90,7,0,0,1,0,10,54760,-1,-1,-1,-1,-1,-1
            """);
    DataStream<Report> reports =
        Reports.fromFile(StreamExecutionEnvironment.createLocalEnvironment(2), file);

    assertThat(Stops.of(reports, Threshold.fixed(Duration.ZERO)).executeAndCollect(1000))
        .hasSize(138)
        .contains(new Stops(7, 90_000, 1), new Stops(7, 95_000, 2), new Stops(7, 635_000, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Type,Time,VID", "0,1,2", "0;1;2;3;4;5;6;7;8"})
  void aLineInAnotherFormatIsNamed(String line) {
    assertThatThrownBy(() -> Report.parse(line))
        .hasMessageContainingAll(line, "nine whole numbers");
  }

  @Test
  void theWorkloadRunsToTheEndOfABoundedLoad() throws Exception {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(2);
    Workloads.define(job, "linear-road", "--rate", "2000", "--records", "200");

    assertThat(job.execute()).extracting(JobExecutionResult::isJobExecutionResult).isEqualTo(true);
  }

  private static Stream<Report> drive(Rate rate) {
    Reports.Driving driving = new Reports.Driving(new Traffic(1), rate);
    return LongStream.range(0, 60_000).mapToObj(number -> driving.map(new Event(number, 0, 0)));
  }
}
