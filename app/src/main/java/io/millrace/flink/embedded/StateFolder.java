package io.millrace.flink.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Where one job's checkpoints and savepoints are kept from run to run. */
record StateFolder(Path path) {
  private static final int LONGEST_NAME = 60;

  /** From the folder to {@code checkpoints/JOB-ID/chk-N/_metadata}. */
  private static final int DEPTH = 4;

  /** A folder for a name. Names that had to be changed to make one are told apart by a hash. */
  StateFolder within(String name) {
    String safe = name.replaceAll("[^A-Za-z0-9_-]+", "-");
    safe = safe.substring(0, Math.min(safe.length(), LONGEST_NAME));
    boolean kept = safe.equals(name) && !safe.isEmpty();
    return new StateFolder(path.resolve(kept ? safe : safe + "-%08x".formatted(name.hashCode())));
  }

  Path checkpoints() {
    return path.resolve("checkpoints").toAbsolutePath();
  }

  Path savepoints() {
    return path.resolve("savepoints").toAbsolutePath();
  }

  /** The savepoint or checkpoint that was completed last: Flink writes its metadata at the end. */
  Optional<Path> newest() {
    if (!Files.isDirectory(path)) {
      return Optional.empty();
    }
    try (Stream<Path> files =
        Files.find(path, DEPTH, (file, attributes) -> file.endsWith("_metadata"))) {
      return files
          .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .map(Path::getParent);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
