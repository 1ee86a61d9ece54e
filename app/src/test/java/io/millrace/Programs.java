package io.millrace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs of the system that a test needs. */
public final class Programs {
  private Programs() {}

  /** Finds it on the PATH. Without it the test is skipped, or fails under MILLRACE_NO_SKIPS. */
  public static Path require(String name) {
    return require(name, Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of));
  }

  /** The same, in other folders. */
  public static Path require(String name, Stream<Path> folders) {
    Optional<Path> found =
        folders.map(folder -> folder.resolve(name)).filter(Files::isExecutable).findFirst();
    String missing = name + " is not installed";
    assumeTrue(found.isPresent() || System.getenv("MILLRACE_NO_SKIPS") != null, missing);
    return found.orElseThrow(() -> new AssertionError(missing));
  }

  public static ProcessBuilder command(String name, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(require(name).toString());
    command.command().addAll(List.of(arguments));
    return command.redirectErrorStream(true);
  }

  public static void assertSucceeds(ProcessBuilder command) throws Exception {
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
