package io.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.millrace.cli.Millrace;
import io.millrace.testbed.Built;
import io.millrace.testbed.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code package} leaves, unpacked where a path has spaces. */
class ReleaseTest {
  private static final String VERSION = Millrace.class.getPackage().getImplementationVersion();

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = Built.ROOT.resolve("app/target/millrace-" + VERSION + ".tar.gz");
    Path programs = Files.createDirectory(folder.resolve("my programs"));
    Child.run(new ProcessBuilder("tar", "-xpzf", archive.toString(), "-C", programs.toString()));
    home = programs.resolve("millrace-" + VERSION);
  }

  @Test
  void throughLinksItRunsAJobAndWritesToTheWorkingFolder(@TempDir Path work) throws Exception {
    Path first = folder.resolve("link");
    Files.createSymbolicLink(first, folder.relativize(home.resolve("bin/millrace")));
    Path second = Files.createSymbolicLink(work.resolve("millrace"), first);
    ProcessBuilder command =
        new ProcessBuilder(second.toString(), "run", "grep-count", "--", "--records", "100");
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));

    assertThat(Child.run(command.directory(work.toFile()))).contains("grep-count: ");
    assertThat(work.resolve("millrace.db")).exists();
    assertThat(work.resolve("millrace-results.db")).exists();
  }

  @Test
  void withoutJavaItSaysWhatToDo() {
    ProcessBuilder command = new ProcessBuilder(home.resolve("bin/millrace").toString());
    command.environment().put("JAVA_HOME", folder.toString());

    assertThatIOException()
        .isThrownBy(() -> Child.run(command))
        .withMessageContaining("install Java 17 or newer");
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    assertThat(completionsOf("millrace wat")).containsExactly("watch");
    assertThat(completionsOf("millrace watch --appl")).containsExactly("--apply");
  }

  @Test
  void itHoldsTheLicenceAndTheJarsForJobsAndNothingThatOnlyTestsNeed() {
    Path lib = home.resolve("lib");
    assertThat(home.resolve("LICENSE")).hasSameTextualContentAs(Built.ROOT.resolve("LICENSE"));
    assertThat(lib.resolve("millrace-operators-" + VERSION + ".jar"))
        .hasSameBinaryContentAs(Built.OPERATORS_JAR);
    assertThat(lib.resolve("millrace-workloads-" + VERSION + ".jar"))
        .hasSize(Built.WORKLOADS_JAR.toFile().length());
    assertThat(lib).isDirectoryNotContaining("regex:.*/[^/]*(testbed|junit|kafka|pulsar)[^/]*");
  }

  @Test
  void everyUserCanReadAllOfIt() throws Exception {
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file ->
                  assertThat(Files.getPosixFilePermissions(file))
                      .contains(PosixFilePermission.OTHERS_READ)
                      .doesNotContain(PosixFilePermission.OTHERS_WRITE));
    }
  }

  private static String[] completionsOf(String line) throws Exception {
    String script =
        """
        source "$0"
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_millrace 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    Path file = home.resolve("share/bash-completion/completions/millrace");
    return Child.run(new ProcessBuilder("bash", "-c", script, file.toString(), line)).split("\\s+");
  }
}
