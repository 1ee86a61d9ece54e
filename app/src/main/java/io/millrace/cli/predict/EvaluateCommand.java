package io.millrace.cli.predict;

import io.millrace.cli.console.Subcommand;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Compare the prediction models on a recorded job or a table.")
public final class EvaluateCommand extends Subcommand {
  @Mixin private JobEvaluationForm job = new JobEvaluationForm();

  @ArgGroup(exclusive = false, heading = "On a table of measurements:%n")
  private TableEvaluationForm table = new TableEvaluationForm();

  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  @Override
  public void run() {
    if (isOnTable()) {
      table.run(terminal(), json);
    } else {
      job.run(terminal(), json);
    }
  }
}
