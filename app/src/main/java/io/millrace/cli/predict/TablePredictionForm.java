package io.millrace.cli.predict;

import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.JsonOption;
import io.millrace.error.BadInput;
import io.millrace.job.Units;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Learners;
import io.millrace.result.ReportJson;
import io.millrace.table.CsvOutput;
import io.millrace.table.Table;
import io.millrace.table.TablePrediction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code predict --table}: the options, and the result as CSV. */
final class TablePredictionForm {
  private static final int DIGITS = 6;

  @Option(
      names = "--table",
      required = true,
      paramLabel = "KNOWN.csv",
      description = "The measurements to learn from, of any engine.")
  private Path known = Path.of("");

  @Option(
      names = "--target",
      required = true,
      paramLabel = "COLUMN",
      description = "The column to predict.")
  private String target = "";

  @Option(
      names = "--rows",
      required = true,
      paramLabel = "NEW.csv",
      description = "The rows to predict it for. Only their columns are inputs.")
  private Path rows = Path.of("");

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "One of the models that 'evaluate' lists (default: " + Learners.DEFAULT + ").")
  private String model = Learners.DEFAULT;

  void run(Terminal terminal, JsonOption json) {
    Learner learner = learner();
    TablePrediction prediction =
        TablePrediction.of(Table.read(known), target, Table.read(rows), learner);
    prediction.notes().forEach(terminal::progress);
    warnOfExtrapolation(prediction, terminal);
    if (json.isSet()) {
      terminal.out().println(ReportJson.render(prediction));
    } else {
      print(prediction, terminal);
    }
  }

  private Learner learner() {
    try {
      return Learners.named(model);
    } catch (IllegalArgumentException e) {
      throw new BadInput(e.getMessage() + ".", e);
    }
  }

  private static void warnOfExtrapolation(TablePrediction prediction, Terminal terminal) {
    List<TablePrediction.Row> beyond =
        prediction.rows().stream().filter(row -> !row.extrapolates().isEmpty()).toList();
    if (!beyond.isEmpty()) {
      List<String> columns =
          beyond.stream().flatMap(row -> row.extrapolates().stream()).distinct().toList();
      terminal.progress(
          "Extrapolating in %s, first in row %d: the measurements have no such values of %s."
              .formatted(
                  Units.count(beyond.size(), "row"),
                  beyond.get(0).row(),
                  String.join(", ", columns)));
    }
  }

  private static void print(TablePrediction prediction, Terminal terminal) {
    List<String> header = new ArrayList<>(prediction.rows().get(0).cells().keySet());
    header.addAll(List.of("predicted", "low", "high"));
    CsvOutput csv = new CsvOutput(terminal.out(), header);
    for (TablePrediction.Row row : prediction.rows()) {
      List<Object> cells = new ArrayList<>(row.cells().values());
      cells.addAll(List.of(rounded(row.predicted()), rounded(row.low()), rounded(row.high())));
      csv.row(cells);
    }
    csv.flush();
  }

  /** To six digits, but never more coarsely than to a whole number. */
  private static double rounded(double value) {
    return Math.abs(value) < Math.pow(10, DIGITS)
        ? new BigDecimal(value, new MathContext(DIGITS)).doubleValue()
        : Math.rint(value);
  }
}
