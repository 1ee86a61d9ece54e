package io.millrace.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.function.ThrowingConsumer;

/** Files that every later release must open. {@code -Dwrite-fixture} writes them. */
public final class Golden {
  private Golden() {}

  public static Path file(String name, ThrowingConsumer<Path, Exception> writer) throws Exception {
    Path file = Path.of("src/test/resources/io/millrace/agent", name);
    if (System.getProperty("write-fixture") != null) {
      Files.createDirectories(file.getParent());
      writer.accept(file);
    }
    return file;
  }

  static Path agent() throws Exception {
    return file("format-1.agent", untrained(Design.UNIT_FREE, 1)::write);
  }

  public static Agent untrained(Design design, long seed) throws IOException {
    return Agent.of(design, design.learner(seed).network());
  }
}
