package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.job.Recording;
import io.millrace.predict.compare.Comparison;
import io.millrace.predict.compare.Quantity;
import io.millrace.store.History;
import io.millrace.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that read a store, on a real run: 20 records a second that sleep for 20 ms. */
class RecordedJobTest {
  private static final String JOB = "speed-of-light-sleep";

  @TempDir static Path recorded;
  private static Path store;

  @TempDir Path folder;

  @BeforeAll
  static void runAWorkloadOnATrace() throws Exception {
    store = recorded.resolve("millrace.db");
    Files.writeString(recorded.resolve("trace.csv"), "time,rate\n0,500\n60,500\n120,500\n");
    String line =
        "run %s --peak 20 --rescales-per-day 0 -- --rate trace.csv --sleep 20ms --sleep-stages 1";
    try (Launched run = new Launched(recorded, line.formatted(JOB).split(" "))) {
      run.awaitOutput("Running on");
      eventually().until(() -> steadyIntervals() >= 6);
      assertThat(run.terminate().status()).isZero();
    }
  }

  @Test
  void predictGivesTheDelayTheCapacityAndTheBottleneck() throws IOException {
    JsonNode outlook = run("predict --rate 2x --parallelism sleep-1=3 --slo 1h --json").json();

    assertThat(outlook.path("rate").asDouble()).isCloseTo(40, within(8.0));
    assertThat(outlook.at("/operators/1/parallelism").asInt()).isEqualTo(3);
    assertThat(outlook.at("/operators/1/sustainableRate").asDouble()).isBetween(60.0, 165.0);
    assertThat(outlook.at("/operators/1/executeSeconds").asDouble()).isGreaterThan(0.015);
    assertThat(outlook.at("/delaySeconds/low").asDouble())
        .isPositive()
        .isLessThan(outlook.at("/delaySeconds/predicted").asDouble());
    assertThat(outlook.path("meetsSlo").asBoolean()).isTrue();
    assertThat(outlook.path("extrapolates").toString()).contains("sleep-1 was seen with 2");
  }

  @Test
  void anOverloadedJobIsSaidToHaveNoSteadyDelay() throws IOException {
    assertThat(run("predict --rate 500 --json").json().path("delaySeconds").isNull()).isTrue();
    assertThat(run("predict --rate 500").out()).contains("overloaded", "bottleneck  sleep-1");
  }

  @Test
  void planGivesAParallelismOrWhyThereIsNone() throws IOException {
    JsonNode plan = run("plan --rate 140 --slo 1h --json").json();

    assertThat(plan.path("feasible").asBoolean()).isTrue();
    assertThat(plan.path("changes"))
        .filteredOn(it -> it.path("operator").asText().equals("sleep-1"))
        .singleElement()
        .matches(it -> it.path("from").asInt() == 2 && it.path("to").asInt() > 2);
    assertThat(run("plan --rate 140 --slo 1ms --json").json().path("changes")).isEmpty();
    assertThat(plan.path("utilisation").asDouble()).isLessThan(1);
    assertThat(run("plan --slo 1ms").out())
        .startsWith("No parallelism meets the objective of 1 ms");
  }

  @Test
  void planChoosesTheCheapestMachinesThatAreLargeEnough() throws IOException {
    String header = "name,cores,memory,price\ntiny,8,0.5,0.001\n";
    Path none = Files.writeString(folder.resolve("none.csv"), header);
    Path some =
        Files.writeString(folder.resolve("some.csv"), header + "dear,128,512,9\nfair,64,256,2");

    JsonNode plan = run("plan --rate 140 --json --machines " + some).json();

    JsonNode machines = plan.path("machines");
    assertThat(machines.path("type").asText()).isEqualTo("fair");
    assertThat(machines.path("price").asDouble()).isEqualTo(2);
    assertThat(machines.at("/settings/taskmanager.numberOfTaskSlots").asInt())
        .isEqualTo(plan.path("slots").asInt());
    assertThat(machines.path("code")).isEmpty();
    assertThat(run("plan --machines " + some).out())
        .contains("Machines: 1 of fair", "process.size: 235929m");
    assertThat(run("plan --machines " + none).out()).startsWith("No machine type is large enough");
  }

  @Test
  void planPrintsTheGroupsThatSmallMachinesNeed() throws IOException {
    Path small =
        Files.writeString(folder.resolve("small.csv"), "name,cores,memory,price\nsmall,8,1.25,1");

    JsonNode machines = run("plan --json --machines " + small).json().path("machines");

    assertThat(machines.path("groups").size()).isGreaterThan(1);
    assertThat(machines.path("code").findValuesAsText("add"))
        .contains(".slotSharingGroup(\"default\")", ".slotSharingGroup(\"group-2\")");
  }

  @Test
  void evaluateComparesEveryModelOnWhatCameLater() throws IOException {
    JsonNode report = run("evaluate --latency transmission --json").json();

    assertThat(report.path("split").asText()).isEqualTo("time");
    assertThat(report.findValuesAsText("model"))
        .startsWith("queueing")
        .contains("msl", "dkl", "nu-svr-sigmoid", "same-as-last-time");
  }

  @Test
  void exportWritesARowForEachOperatorAndIntervalAndLeavesTheStoreAsItWas() throws IOException {
    byte[] before = Files.readAllBytes(store);
    Path out = folder.resolve("metrics.csv");

    int rows = run("export --json --out " + out).json().path("rows").asInt();

    List<String> lines = Files.readAllLines(out);
    assertThat(rows % 5).isZero();
    assertThat(lines).hasSize(rows + 1);
    assertThat(lines.get(0)).startsWith("cluster,job,run,time,seconds,operator,heap_available");
    assertThat(lines.get(2)).startsWith("embedded," + JOB).contains(",sleep-1,");
    run("export --out " + store).assertRefused(2, "is a database");
    assertThat(store).hasBinaryContent(before);
    assertThat(recorded.resolve("millrace.db-wal")).doesNotExist();
  }

  @Test
  void aStoreThatIsMissingIsNotCreated() throws IOException {
    Invocation.of("predict", "--store", folder.resolve("no.db"))
        .assertRefused(2, "There is no store");

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void oneOfSeveralJobsMustBeChosen() throws IOException {
    Path copy = Files.copy(store, folder.resolve("two.db"));
    try (Store two = Store.open(copy.toString())) {
      History known = two.history(two.jobs().get(0));
      two.history(new JobKey("other", "young")).record(known.newest().orElseThrow());
    }

    Invocation.of("plan", "--store", copy).assertRefused(2, "--job: " + JOB + ", young");
    Invocation.of("plan", "--store", copy, "--job", "young")
        .assertRefused(2, "Too little is known");
    assertThat(Invocation.of("plan", "--store", copy, "--job", JOB + "@embedded").status())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict --rate twice                     | write it as 2x or 50000
          predict --rate 0x                        | is not a rate above 0
          predict --parallelism slep=2             | no operator 'slep'; choose from: sentences
          predict --parallelism sleep-1=0          | from 1 to its maximum of 128
          plan --job absent                        | no job 'absent'; choose from: speed-of
          plan --pin absent                        | no operator 'absent'
          evaluate --table a.csv --target latency  | --store is for a recorded job
          """)
  void aBadArgumentIsExplained(String line, String explanation) {
    run(line).assertRefused(2, explanation);
  }

  private static Invocation run(String line) {
    List<Object> arguments = new ArrayList<>(Stream.of(line.split(" ")).toList());
    arguments.addAll(List.of("--store", store));
    return Invocation.of(arguments.toArray());
  }

  private static long steadyIntervals() {
    try (Store opened = Store.openToRead(store.toString())) {
      Recording recording = StoreOptions.recordingIn(opened.history(new JobKey("embedded", JOB)));
      return new Comparison(recording, Quantity.EXECUTE, Duration.ofSeconds(3)).intervals();
    }
  }
}
