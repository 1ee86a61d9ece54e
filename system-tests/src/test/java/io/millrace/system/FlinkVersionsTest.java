package io.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import io.millrace.job.OperatorSample;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Sample;
import io.millrace.store.History;
import io.millrace.store.Store;
import io.millrace.system.job.BothWindows;
import io.millrace.testbed.Audit;
import io.millrace.testbed.Built;
import io.millrace.testbed.Child;
import io.millrace.testbed.FlinkProcesses;
import io.millrace.testbed.RecordingProxy;
import io.millrace.testbed.SubmittedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jars on each Flink version that they support. */
class FlinkVersionsTest {
  private static final String CHECKPOINT = "POST checkpoints";
  private static final String REQUEST = "PUT resource-requirements";

  @TempDir(cleanup = ON_SUCCESS)
  Path folder;

  @Test
  void onFlink120AJobIsRescaledAfterACheckpoint() throws Exception {
    try (FlinkProcesses flink = start("1.20")) {
      assertThat(changesThatRelieveAnOverload(flink)).startsWith(CHECKPOINT, REQUEST);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.2", "2.3"})
  void onFlink2TheWindowsGiveFlinksResultsAndARescaleIsHurriedByACheckpoint(String version)
      throws Exception {
    try (FlinkProcesses flink = start(version)) {
      Path flinks = folder.resolve("flinks");
      Path ours = folder.resolve("ours");
      flink.submit(windowsJar(), flinks.toString(), ours.toString()).awaitFinished();

      assertThat(Audit.committedLines(ours))
          .hasSizeGreaterThan(100)
          .containsExactlyInAnyOrderElementsOf(Audit.committedLines(flinks));
      assertThat(changesThatRelieveAnOverload(flink)).startsWith(REQUEST, CHECKPOINT);
    }
  }

  private FlinkProcesses start(String version) throws Exception {
    FlinkProcesses flink = new FlinkProcesses(version, folder, Duration.ofMillis(300));
    flink.awaitTaskManagers();
    assertThat(flink.get("/config").path("flink-version").asText()).startsWith(version);
    return flink;
  }

  /** Runs {@code watch --apply}, and returns the requests other than GET that it sent. */
  private List<String> changesThatRelieveAnOverload(FlinkProcesses flink) throws Exception {
    // Two subtasks look up 200 records a second.
    SubmittedJob job =
        flink.submit(Built.WORKLOADS_JAR, "demo", "--rate=250", "--lookup-time=10ms");
    try (RecordingProxy proxy = new RecordingProxy(flink.address());
        Child watch =
            new Child(
                Built.millrace(folder, "watch", proxy.address().toString(), "--apply", "--slo=2s"),
                folder.resolve("watch.log"))) {
      watch.awaitOutput("demo  result");
      watch.signal("TERM");
      assertThat(watch.awaitEnd()).as(watch.output()).isZero();
      job.awaitRunning();

      assertThat(job.parallelism().get(1)).isGreaterThan(2);
      assertTheStoreHoldsTheRescaleAndAllMetrics();
      return proxy.requests.stream()
          .filter(request -> !request.startsWith("GET"))
          .map(request -> request.replace("/jobs/" + job.id() + "/", ""))
          .toList();
    }
  }

  private void assertTheStoreHoldsTheRescaleAndAllMetrics() {
    try (Store store = Store.openToRead(folder.resolve("millrace.db").toString())) {
      History history = store.history(store.jobs().get(0));
      Decision first = history.decisions().get(0);
      assertThat(first.kind()).isEqualTo(Decision.Kind.RESCALE);
      assertThat(history.samples())
          .filteredOn(sample -> sample.reading().isPresent())
          .map(Sample::snapshot)
          .filteredOn(snapshot -> snapshot.parallelism().equals(first.to()))
          .anySatisfy(FlinkVersionsTest::assertComplete);
    }
  }

  private static void assertComplete(Snapshot rescaled) {
    OperatorSample source = rescaled.operator(rescaled.graph().find("orders").get(0).id());
    assertThat(source.partitions()).isPositive();
    assertThat(source.subtasks()).allMatch(it -> it.backlog() >= 0 && it.busyMillis() >= 0);
    assertThat(source.jvm().gcMillis()).isNotNegative();
    assertThat(rescaled.deployment().lastPause()).isPresent();
  }

  /** {@link BothWindows} with the operators' jar, and nothing else of Millrace. */
  private Path windowsJar() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, BothWindows.class.getName());
    Path jar = folder.resolve("windows.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Class<?> type : BothWindows.class.getNestMembers()) {
        String name = type.getName().replace('.', '/') + ".class";
        out.putNextEntry(new JarEntry(name));
        Files.copy(Path.of("target", "test-classes", name), out);
      }
      out.putNextEntry(new JarEntry("lib/millrace-operators.jar"));
      Files.copy(Built.OPERATORS_JAR, out);
    }
    return jar;
  }
}
