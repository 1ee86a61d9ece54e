package io.millrace.cli;

import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Compare the prediction models on a table of measurements.")
final class EvaluateCommand extends Subcommand {
  @ArgGroup(exclusive = false, multiplicity = "1", heading = "On a table of measurements:%n")
  private TableEvaluationForm table = new TableEvaluationForm();

  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  @Override
  public void run() {
    table.run(terminal(json), json);
  }
}
