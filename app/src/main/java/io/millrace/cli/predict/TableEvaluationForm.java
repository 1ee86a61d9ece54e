package io.millrace.cli.predict;

import io.millrace.cli.console.Terminal;
import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Split;
import io.millrace.table.Measurements;
import io.millrace.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code evaluate --table}. */
final class TableEvaluationForm {
  @Option(
      names = "--table",
      required = true,
      paramLabel = "FILE",
      description = "A CSV file of measurements, of any engine.")
  private Path table = Path.of("");

  @Option(
      names = "--target",
      required = true,
      paramLabel = "COLUMN",
      description = "The column to predict.")
  private String target = "";

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      description = "A column that is no input, such as another result. May be repeated.")
  private List<String> ignored = new ArrayList<>();

  EvaluationReport evaluate(Terminal terminal) {
    Measurements measurements = Measurements.of(Table.read(table), target, ignored);
    measurements.notes().forEach(terminal::progress);
    terminal.progress("Training and testing each model...");
    Evaluation evaluation = Evaluation.of(measurements.data(), Split.FOLDS);
    return EvaluationReport.of(measurements.target(), evaluation, measurements.notes());
  }
}
