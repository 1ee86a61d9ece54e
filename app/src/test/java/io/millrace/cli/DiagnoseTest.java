package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.jobs.Planted;
import io.millrace.testbed.Jvms;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real jobs with a planted fault, watched as a user would. Each cluster has a JVM of its own, whose
 * cores and heap are then as short or as ample as the fault needs, on any machine.
 */
class DiagnoseTest {
  /** Fewer seconds could give the right answer by chance. */
  private static final int SEEN_SECONDS = 10;

  @TempDir Path folder;

  @Test
  void eachPlantedCauseIsNamedFirstAndAHealthyJobHasNone() throws Exception {
    Set<Planted> jobs =
        EnumSet.complementOf(EnumSet.of(Planted.FULL_CORES, Planted.MEMORY_PRESSURE));

    Map<Planted, JsonNode> found = diagnose(jobs, "-XX:ActiveProcessorCount=32", "-Xms512m");

    assertThat(found.get(Planted.TOO_LITTLE_PARALLELISM).at("/gain/before").asDouble())
        .isBetween(50.0, 110.0);
    assertThat(found.get(Planted.KEY_SKEW).path("change").toString()).contains("Splits.hotKeys");
    assertThat(found.get(Planted.UNEVEN_KEY_GROUPS).path("change").toString())
        .contains(".setParallelism(4) // work");
    assertThat(found.get(Planted.UNKEYED_WINDOW).path("change").toString())
        .contains("Splits.windowAll");
    assertThat(found.get(Planted.ORDERED_WORK).path("change").toString())
        .contains("Splits.ordered");
    assertThat(found.get(Planted.STALLED_WATERMARK).path("evidence").asText())
        .contains("1 of the 2 readers");
    assertThat(found.get(Planted.SLOW_CHECKPOINTS).path("evidence").asText())
        .contains("to take its snapshot");
  }

  @Test
  void fullCoresAreNamedFirst() throws Exception {
    Map<Planted, JsonNode> found =
        diagnose(Set.of(Planted.FULL_CORES), "-XX:ActiveProcessorCount=1", "-Xms256m");

    assertThat(found.get(Planted.FULL_CORES).path("evidence").asText()).contains("of their 1 core");
  }

  @Test
  void memoryPressureIsNamedFirst() throws Exception {
    Map<Planted, JsonNode> found =
        diagnose(Set.of(Planted.MEMORY_PRESSURE), "-Xms256m", "-Xmx256m", "-Xmn128m");

    assertThat(found.get(Planted.MEMORY_PRESSURE).path("change").toString()).contains("heap.size");
  }

  /** The first finding of each job, once that is the planted one. */
  private Map<Planted, JsonNode> diagnose(Set<Planted> jobs, String... jvmOptions)
      throws Exception {
    ProcessBuilder jvm =
        Jvms.of(Planted.class, jobs.stream().map(Planted::name).toArray(String[]::new));
    jvm.command().addAll(1, List.of(jvmOptions));
    jvm.command().addAll(1, List.of("-XX:+UseSerialGC", "-Djava.io.tmpdir=" + folder));
    Process cluster = jvm.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (Launched watch =
        new Launched(folder, "watch", cluster.inputReader().readLine(), "--apply")) {
      watch.awaitOutput("Running on");
      Map<Planted, JsonNode> found = new HashMap<>();
      eventually().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> collect(jobs, found));
      return found;
    } finally {
      cluster.destroyForcibly().onExit().join();
    }
  }

  private void collect(Set<Planted> jobs, Map<Planted, JsonNode> found) throws IOException {
    JsonNode report =
        Invocation.of("diagnose", "--store", folder.resolve("millrace.db"), "--json").json();
    List<JsonNode> wrong = new ArrayList<>();
    for (JsonNode job : report.path("jobs")) {
      Planted planted = Planted.valueOf(job.path("name").asText());
      if (job.path("seenSeconds").asDouble() >= SEEN_SECONDS && isRight(job, planted)) {
        found.put(planted, job.at("/findings/0"));
      } else if (!found.containsKey(planted)) {
        wrong.add(job);
      }
    }
    assertThat(found).as("diagnoses %s", wrong).containsOnlyKeys(jobs);
  }

  private static boolean isRight(JsonNode job, Planted planted) {
    JsonNode first = job.at("/findings/0");
    return planted == Planted.HEALTHY
        ? job.path("healthy").asBoolean()
        : first.path("cause").asText().equalsIgnoreCase(planted.name().replace('_', ' '))
            && first.path("operator").asText().equals("work");
  }
}
