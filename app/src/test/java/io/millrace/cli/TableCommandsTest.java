package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableCommandsTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private String known;

  /** Latency is 1200 ÷ workers on the heap, and three times that on disk. */
  @BeforeEach
  void measure() throws IOException {
    StringBuilder table = new StringBuilder("id,workers,backend,cores,unused,echo,latency\n");
    for (int workers = 1; workers <= 20; workers++) {
      int heap = 1200 / workers;
      table.append("h%d,%d,heap,4,,%d,%d\n".formatted(workers, workers, heap, heap));
      table.append("d%d,%d,disk,4,,%d,%d\n".formatted(workers, workers, 3 * heap, 3 * heap));
    }
    known = file("known.csv", table + "lost,21,heap,4,,1,null\n");
  }

  @Test
  void predictPrintsTheNewRowsWithAnInterval() throws IOException {
    assertThat(predict("note,Backend,Workers\n=cmd(),DISK,7.5\n")).isZero();

    List<String> lines = out.toString().lines().toList();
    assertThat(lines).hasSize(2).startsWith("note,Backend,Workers,predicted,low,high");
    assertThat(lines.get(1)).startsWith("'=cmd(),DISK,7.5,");
    List<Double> added = Stream.of(lines.get(1).split(",")).skip(3).map(Double::valueOf).toList();
    assertThat(added.get(0))
        .isCloseTo(480, withinPercentage(3))
        .isStrictlyBetween(added.get(1), added.get(2));
    assertThat(err.toString()).contains("Left out the column 'note'", "Left out 1 row");
  }

  @Test
  void theOrderOfColumnsAndTheSpellingOfLabelsChangeNothing() throws IOException {
    predict("workers,backend\n7.5,disk\n");
    predict("backend,workers\nDisk.,7.5\n");

    List<String> lines = out.toString().lines().toList();
    assertThat(lines.get(3)).isEqualTo(lines.get(1).replace("7.5,disk", "Disk.,7.5"));
  }

  @Test
  void predictSaysWhereItExtrapolatesAndNeverReadsTheTarget() throws IOException {
    predict("workers,backend,cores,latency\n5,heap,4,1\n40,heap,4,1\n5,cloud,8,1\n", "--json");

    JsonNode result = new ObjectMapper().readTree(out.toString());
    assertThat(result.get("inputs"))
        .map(JsonNode::asText)
        .containsExactly("backend", "cores", "workers");
    assertThat(result.findValues("extrapolates"))
        .map(JsonNode::toString)
        .containsExactly("[]", "[\"workers\"]", "[\"backend\",\"cores\"]");
    assertThat(result.at("/rows/1/predicted").asDouble()).isCloseTo(30, withinPercentage(15));
    assertThat(err.toString()).contains("Extrapolating in 2 rows, first in row 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          wrokers,backend/5,heap     # Did you mean 'workers'?
          workers,cores/5,4/many,4   # row 3, column 'workers': 'many' is not a number
          workers/1e200              # row 2, column 'workers': '1e200' is too large
          colour/red                 # has no values to predict from
          id/h3                      # No column is left to learn 'latency' from
          """)
  void predictRefusesRowsThatItCannotUse(String rows, String message) throws IOException {
    assertThat(predict(rows.replace('/', '\n'))).isEqualTo(2);

    assertThat(err.toString()).contains(message);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void evaluateScoresEveryModelWithoutTheIgnoredColumns() throws IOException {
    run("evaluate", "--table", known, "--target", "LATENCY", "--ignore", "echo", "--json");

    JsonNode result = new ObjectMapper().readTree(out.toString());
    assertThat(result.findValuesAsText("model"))
        .hasSize(12)
        .startsWith("blend", "msl", "dkl")
        .endsWith("same-as-last-time");
    assertThat(result.at("/models/0/meanErrorPercent").asDouble()).isStrictlyBetween(0.0, 5.0);
    assertThat(result.at("/models/11/coveragePercent").isNull()).isTrue();
    assertThat(result.findValuesAsText("feature")).containsExactlyInAnyOrder("workers", "backend");
    assertThat(err.toString()).contains("'id': its text hardly repeats", "'unused': it is empty");
  }

  @Test
  void evaluateSaysWhatIsUndefinedForAConstantTarget() {
    assertThat(run("evaluate", "--table", known, "--target", "cores")).isZero();

    assertThat(out.toString())
        .containsPattern("blend \\(default\\) +0.0% +0.0% +100.0% +n/a")
        .contains("no input helps");
  }

  @ParameterizedTest
  @CsvSource({
    "latncy, Did you mean 'latency'?",
    "backend, column 'backend': 'heap' is not a number",
    "unused, learning needs at least 5"
  })
  void evaluateRefusesATargetThatItCannotLearn(String target, String message) {
    assertThat(run("evaluate", "--table", known, "--target", target)).isEqualTo(2);

    assertThat(err.toString()).contains(message);
  }

  private int predict(String rows, String... more) throws IOException {
    Stream<String> arguments =
        Stream.of(
            "predict", "--table", known, "--target", "latency", "--rows", file("new.csv", rows));
    return run(Stream.concat(arguments, Stream.of(more)).toArray(String[]::new));
  }

  private int run(String... arguments) {
    return Millrace.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
