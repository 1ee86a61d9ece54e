package io.millrace.cli.predict;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.JsonOption;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "predict",
    description = "Predict a recorded job's delay and capacity, or new rows of a table.")
public final class PredictCommand extends Subcommand {
  @Mixin private JobPredictionForm job = new JobPredictionForm();

  @ArgGroup(exclusive = false, heading = "From a table of measurements:%n")
  private TablePredictionForm table = new TablePredictionForm();

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    if (isOnTable()) {
      table.run(terminal(), json);
    } else {
      job.run(terminal(), json);
    }
  }
}
