package io.millrace.cli.diagnose;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.result.DiagnosisReport;
import io.millrace.store.History;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "diagnose",
    description = "Name what holds recorded jobs back, and the remedy.",
    footer = "%nWithout --slo, a job is held to the objective that it was watched with.")
public final class DiagnoseCommand extends Subcommand {
  @Mixin ObjectiveOption slo = new ObjectiveOption();
  @Mixin private StoreOptions store = new StoreOptions();
  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    DiagnosisReport report = new DiagnosisReport(store.readEach(this::diagnose));
    json.print(terminal(), report, DiagnosisText::render);
  }

  private DiagnosisReport.Job diagnose(JobKey job, History history) {
    return DiagnosisReport.Job.of(job, history, store.settings().orders(job).goal().objective());
  }
}
