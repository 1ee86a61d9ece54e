package io.millrace.bench.compression;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Measures each named piece once. With a folder, a later run takes it from there. */
final class Pieces {
  private final @Nullable Path folder;
  private final Map<String, Object> known = new HashMap<>();

  Pieces(@Nullable Path folder) {
    this.folder = folder;
  }

  @SuppressWarnings("unchecked") // A name always stands for the same type.
  <T> T get(String name, Callable<T> measurement) throws Exception {
    if (!known.containsKey(name)) {
      Path file =
          folder == null ? null : Files.createDirectories(folder).resolve(name.replace(' ', '-'));
      known.put(
          name, file != null && Files.exists(file) ? read(file) : measure(name, measurement, file));
    }
    return (T) requireNonNull(known.get(name));
  }

  static Object read(Path file) throws IOException, ClassNotFoundException {
    return InstantiationUtil.deserializeObject(
        Files.readAllBytes(file), Pieces.class.getClassLoader());
  }

  static void write(Path file, Object value) throws IOException {
    Files.write(file, InstantiationUtil.serializeObject(value));
  }

  private static Object measure(String name, Callable<?> measurement, @Nullable Path file)
      throws Exception {
    long began = System.nanoTime();
    Object value = measurement.call();
    System.err.printf("%s: %.150s (took %.0f s)%n", name, value, (System.nanoTime() - began) / 1e9);
    if (file != null) {
      write(file, value);
    }
    return value;
  }
}
