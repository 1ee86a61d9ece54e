package io.millrace.cli.predict;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.dashboard.ReportOption;
import io.millrace.cli.options.JsonOption;
import io.millrace.web.ReportFile;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "evaluate",
    description = "Compare the prediction models on a recorded job or a table.")
public final class EvaluateCommand extends Subcommand {
  @Mixin private JobEvaluationForm job = new JobEvaluationForm();

  @ArgGroup(exclusive = false, heading = "On a table of measurements:%n")
  private TableEvaluationForm table = new TableEvaluationForm();

  @Mixin private ReportOption page = new ReportOption();

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    Optional<Path> file = page.file();
    EvaluationReport report = isOnTable() ? table.evaluate(terminal()) : job.evaluate(terminal());
    file.ifPresent(it -> ReportFile.writeEvaluation(it, report));
    json.print(terminal(), report, EvaluationText::render);
  }
}
