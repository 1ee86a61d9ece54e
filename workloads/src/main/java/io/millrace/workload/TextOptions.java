package io.millrace.workload;

import io.millrace.workload.text.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that the five text workloads share. */
final class TextOptions {
  @Mixin LoadOptions load = new LoadOptions();

  @Option(names = "--text", description = "Takes the sentences from this file.")
  private @Nullable Path file;

  @Option(names = "--out", description = "The SQLite file for the results.")
  String out = "millrace-results.db";

  @Option(names = "--parallelism", split = ",", description = "Fixes a stage's, as in sort-a=4.")
  Map<String, Integer> parallelism = new LinkedHashMap<>();

  @Option(names = "--by-key", description = "Groups the sentences by key, so that skew tells.")
  boolean byKey;

  Text text(Text.Limit limit) {
    return file == null ? Text.generated(limit) : Text.of(file, limit);
  }
}
