package io.millrace;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs of the system that a test needs. */
public final class Programs {
  private Programs() {}

  /** Finds it on the PATH. Without it the test is skipped, or fails under MILLRACE_NO_SKIPS. */
  public static Path require(String name) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    String missing = name + " is not on the PATH";
    assumeTrue(found.isPresent() || System.getenv("MILLRACE_NO_SKIPS") != null, missing);
    return found.orElseThrow(() -> new AssertionError(missing));
  }
}
