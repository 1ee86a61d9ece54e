package io.millrace.cli;

import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "predict", description = "Predict new rows from a table of measurements.")
final class PredictCommand extends Subcommand {
  @ArgGroup(exclusive = false, multiplicity = "1", heading = "From a table of measurements:%n")
  private TablePredictionForm table = new TablePredictionForm();

  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  @Override
  public void run() {
    table.run(terminal(json), json);
  }
}
