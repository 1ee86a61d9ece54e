package io.millrace.testbed;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What {@code demo --out} has committed, set against the records that it was fed.
 *
 * @param lost records with no line
 * @param doubled lines beyond a record's first
 * @param miscounted keys whose counts are not 1, 2, 3 and so on, each once
 */
public record Audit(int lost, int doubled, int miscounted) {
  public static final Audit CLEAN = new Audit(0, 0, 0);

  /** Expects the records 0 to {@code records - 1}. Files that are still open are hidden. */
  public static Audit of(Path folder, int records) throws IOException {
    BitSet seen = new BitSet(records);
    Map<String, List<Integer>> countsByKey = new HashMap<>();
    List<String> lines = committedLines(folder);
    for (String line : lines) {
      String[] fields = line.split(",", 3);
      seen.set(Integer.parseInt(fields[0]));
      countsByKey
          .computeIfAbsent(fields[1], key -> new ArrayList<>())
          .add(Integer.parseInt(fields[2]));
    }
    return new Audit(
        records - seen.get(0, records).cardinality(),
        lines.size() - seen.cardinality(),
        (int) countsByKey.values().stream().filter(counts -> !countUp(counts)).count());
  }

  public static List<String> committedLines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    if (Files.exists(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "part-*")) {
        for (Path file : files) {
          lines.addAll(Files.readAllLines(file));
        }
      }
    }
    return lines;
  }

  private static boolean countUp(List<Integer> counts) {
    List<Integer> expected = IntStream.rangeClosed(1, counts.size()).boxed().toList();
    return counts.stream().sorted().toList().equals(expected);
  }
}
