package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.jobs.UserJobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  /** Sums 4,000 ones in a window that only the end of the input closes, at a rate of the user's. */
  private static final String WINDOWED =
      """
      Load.of(Rate.parse(args[0])).withRecords(4000).addTo(env, "events")
          .map(event -> 1L)
          .windowAll(TumblingEventTimeWindows.of(Duration.ofDays(36500)))
          .reduce(Long::sum)
          .print("total");
      env.execute("sums");
      """;

  @TempDir Path folder;

  @Test
  void anOverloadedJobGrowsExceptWhereItsCodeFixesTheParallelism() throws Exception {
    Path jar =
        UserJobs.jar(
            folder,
            true,
            """
            Load.of(new Rate.Constant(300)).addTo(env, "events")
                .rebalance().map(new WorkStage<>(Work.waiting(Duration.ofMillis(10)))).name("slow")
                .filter(event -> event.sequence() % 100 == 0)
                .print().name("out").setParallelism(1);
            env.execute("mine");
            """);

    Invocation ended;
    try (Launched run = new Launched(folder, "run", jar.toString(), "--slo", "2s", "--json")) {
      run.awaitOutput("slow 2 -> ", "result ");
      ended = run.terminate();
    }

    JsonNode job = ended.json().path("jobs").get(0);
    assertThat(job.path("name").asText()).isEqualTo("mine");
    assertThat(job.path("rescales").asInt()).isPositive();
    assertThat(job.path("slotHours").asDouble()).isPositive();
    assertThat(job.path("latePercent").isNumber()).isTrue();
    assertThat(job.at("/operators/1/parallelism").asInt()).isGreaterThan(3);
    assertThat(job.at("/operators/2/parallelism").asInt()).isEqualTo(1);
    assertThat(ended.err())
        .contains("out (fixed by the job)", "Event[sequence=")
        .doesNotContain(" INFO ");
    assertThat(folder.resolve("millrace-flink.log")).content().contains(" INFO ");

    try (Launched resumed = new Launched(folder, "run", jar.toString(), "--resume")) {
      resumed.awaitOutput("Running on");
      assertThat(resumed.terminate().err()).containsPattern("Running on.* slow ([4-9]|1\\d),");
    }
  }

  @Test
  void aStopKeepsOpenWindowsInASavepointAndResumingCompletesThem() throws Exception {
    String jar = UserJobs.jar(folder, true, WINDOWED).toString();
    try (Launched first = new Launched(folder, "run", jar, "--", "1")) {
      first.awaitOutput("Running on");
      Invocation stopped = first.terminate();
      assertThat(stopped.status()).isZero();
      assertThat(stopped.out()).contains("Stopped with the savepoint").doesNotContain("total>");
    }

    try (Launched second = new Launched(folder, "run", jar, "--resume", "--", "100000")) {
      Invocation ended = second.awaitEnd();
      assertThat(ended.err()).containsPattern("Resuming from .*savepoint-");
      assertThat(ended.out()).containsOnlyOnce("total").contains("> 4000");
    }
  }

  @Test
  void afterAKillItResumesFromTheNewestCheckpoint() throws Exception {
    String jar = UserJobs.jar(folder, true, WINDOWED).toString();
    try (Launched killed =
        new Launched(folder, "run", jar, "-D", "execution.checkpointing.interval=2s", "--", "1")) {
      killed.awaitOutput("Running on");
      eventually().ignoreExceptions().until(() -> !metadataFiles().isEmpty());
    }

    try (Launched second = new Launched(folder, "run", jar, "--resume", "--", "100000")) {
      Invocation ended = second.awaitEnd();
      assertThat(ended.err()).containsPattern("Resuming from .*chk-");
      assertThat(ended.out()).contains("> 4000");
    }
  }

  @Test
  void aTableApiJobRunsToItsEndEvenIfItsMainMethodDoesNotWait() throws Exception {
    Path out = folder.resolve("out");
    Path jar =
        UserJobs.jar(
            folder,
            true,
            """
            TableEnvironment sql = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
            sql.executeSql("CREATE TABLE n (i INT) WITH ('connector'='datagen', 'fields.i.kind'='sequence',"
                + " 'fields.i.start'='1', 'fields.i.end'='3')");
            sql.executeSql("CREATE TABLE o (i INT) WITH ('connector'='filesystem', 'format'='csv', 'path'='" + args[0] + "')");
            sql.executeSql("INSERT INTO o SELECT i * i FROM n");
            """);

    Invocation ended =
        Invocation.of(
            "run",
            jar,
            "--store",
            folder.resolve("db"),
            "--state-dir",
            folder,
            "--json",
            "--",
            out.toUri());

    assertThat(ended.json().path("savepoints")).isEmpty();
    assertThat(ended.json().at("/jobs/0/name").asText()).startsWith("insert-into");
    try (Stream<Path> parts = Files.list(out)) {
      assertThat(parts.toList())
          .flatMap(Files::readAllLines)
          .containsExactlyInAnyOrder("1", "4", "9");
    }
  }

  @Test
  void theDemoEndsWithTheComparisonWithProvisioningForThePeak() throws Exception {
    try (Launched demo = new Launched(folder, "demo", "--slo", "50ms")) {
      demo.awaitOutput("cannot be met");
      Invocation ended = demo.terminate();
      assertThat(ended.status()).isZero();
      assertThat(ended.out())
          .contains("when provisioned for the peak", "over the objective of 50 ms");
    }
    assertThat(folder.resolve("millrace-state")).doesNotExist();
  }

  private List<Path> metadataFiles() throws Exception {
    try (Stream<Path> files = Files.walk(folder.resolve("millrace-state"))) {
      return files.filter(file -> file.endsWith("_metadata")).toList();
    }
  }
}
