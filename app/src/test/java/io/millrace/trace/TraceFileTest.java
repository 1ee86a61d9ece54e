package io.millrace.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
  private static final Instant START = Instant.parse("2024-03-15T12:00:00Z");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,rate\n2024-03-15 12:00:00,10\n2024-03-15 12:01:00,30",
        "timestamp|value\n1710504000|10\n1710504060|30",
        "ts,load\n1710504000000,10\n1710504060000,30",
        "period,count\n2024-03-15T12:00Z,600\n2024-03-15T12:01Z,1800",
        "time,records/min\n2024-03-15T14:00:00+02:00,600\n2024-03-15T07:01:00-0500,1800",
        "time,rate\n3/15/2024 12:00 PM,10\n3/15/2024 12:01 PM,30",
        "time,rate\n15/03/2024 12:00:00 UTC,10\n15/03/2024 12:01:00 UTC,30",
        "Datum;Zeit;Last\n15.03.2024;12:00;10,0\n15.03.2024;12:01;30,0",
        "id,inPerSecond,time\n1,30,1710504060\n2,10,1710504000\n3,10,1710504000",
        "time,rate\n1710504000,10\n1710504030,\n1710504060,30",
        "1710504000,10\n1710504060,30"
      })
  void oneLoadReadsTheSameHoweverItIsWritten(String text) throws IOException {
    Trace trace = read("load.csv", text);

    assertThat(trace.start()).isEqualTo(START);
    assertThat(trace.length()).isEqualTo(Duration.ofMinutes(1));
    assertThat(trace.rateAt(30)).isCloseTo(20, within(1e-9));
  }

  @Test
  void aMissingRowOfCountsIsUnknownAndDoesNotThinItsNeighbours() throws IOException {
    Trace trace = read("load.csv", "second,count\n0,600\n60,600\n120,600\n600,600\n660,600");

    assertThat(trace.rateAt(120)).isEqualTo(10);
    assertThat(trace.rateAt(300)).isEqualTo(10);
  }

  @Test
  void rowsOfEventsAreCountedWhateverElseTheyHold() throws IOException {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder("time,bytes,status\n");
    random
        .longs(6000, 0, 600_000)
        .forEach(millis -> log.append(START.plusMillis(millis)).append(",512,200\n"));

    Trace trace = read("log.csv", log.toString());

    assertThat(trace.rateAt(300)).isCloseTo(10, within(3.0));
    assertThat(trace.length()).isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
  }

  @Test
  void theHourThatClocksRepeatIsReadAsTwo() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("load.csv"),
            """
            time,rate
            2024-10-27 02:00,1
            2024-10-27 02:30,2
            2024-10-27 02:00,3
            2024-10-27 02:30,4
            2024-10-27 03:00,5
            """);
    Optional<ZoneId> berlin = Optional.of(ZoneId.of("Europe/Berlin"));

    Trace trace = new TraceFile(file, Optional.empty(), Optional.empty(), berlin).read();

    assertThat(trace.start()).isEqualTo("2024-10-27T00:00:00Z");
    assertThat(trace.rateAt(5400)).isEqualTo(4);
  }

  @Test
  void withoutAZoneTheHourThatClocksRepeatIsNotMergedInSilence() {
    StringBuilder text = new StringBuilder("time,rate\n2024-10-27 02:00,7\n2024-10-27 02:30,7\n");
    for (int hour = 0; hour < 10; hour++) {
      text.append("2024-10-27 0%1$d:00,1\n2024-10-27 0%1$d:30,2\n".formatted(hour));
    }

    assertThatThrownBy(() -> read("load.csv", text.toString())).hasMessageContaining("--time-zone");
  }

  @Test
  void aPrometheusRangeQueryIsReadAndItsGapsBridged() throws IOException {
    Trace trace =
        read(
            "query.json",
            """
            {"status": "success", "data": {"resultType": "matrix", "result": [{"metric": {},
             "values": [[1710504000, "10"], [1710504030, "NaN"], [1710504060, "30"]]}]}}
            """);

    assertThat(trace.start()).isEqualTo(START);
    assertThat(trace.rateAt(30)).isEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a.csv  # time,rate~01/02/2024,1~02/02/2024,2             # the day or the month first
          a.csv  # time,eu,us~0,1,2~60,3,4                         # --column (it has: eu, us)
          a.csv  # time,bytes~0,512~1,640~2,300                    # --rows events
          a.csv  # time,records_total~0,100~60,700~120,1300        # running total
          a.csv  # time~0~60~120                                   # where its load is
          a.csv  # time,rate~0,1~0,2~60,3~60,4                     # several series
          a.csv  # time,rate~0,1~60,-4                             # row 3, column 'rate'
          a.csv  # time,rate~2024-01-01,1~2024-02-30,2             # '2024-02-30' is not a time
          a.csv  # time,rate~2024-01-01 10:00Z,1~2024-01-01 11:00,2 # --time-zone
          a.csv  # time,rate~0,1                                   # fewer than two times
          a.csv  # time,rate~0,1~1710504000,2                      # ten years
          a.json # {"data": {"resultType": "vector"}}              # range query
          a.json # {"data": {"resultType": "matrix", "result": [{}, {}]}} # 2 series
          a.json # {"data":                                        # not JSON
          """)
  void anAmbiguousOrBrokenFileIsRefusedWithItsCause(String name, String text, String cause) {
    assertThatThrownBy(() -> read(name, text.replace('~', '\n')))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  private Trace read(String name, String text) throws IOException {
    return TraceFile.at(Files.writeString(folder.resolve(name), text)).read();
  }
}
