package io.millrace.cli.diagnose;

import io.millrace.cli.console.ReportJson;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.result.DiagnosisReport;
import io.millrace.store.History;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "diagnose", description = "Name what holds recorded jobs back, and the remedy.")
public final class DiagnoseCommand extends Subcommand {
  @Option(
      names = "--slo",
      paramLabel = "TIME",
      description = "The objective for the delay (default: the one that the job was watched with).")
  private @Nullable Duration slo;

  @Mixin private StoreOptions store = new StoreOptions();

  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  @Override
  public void run() {
    DiagnosisReport report = new DiagnosisReport(store.readEach(this::diagnose));
    terminal().out().println(json ? ReportJson.render(report) : DiagnosisText.render(report));
  }

  private DiagnosisReport.Job diagnose(JobKey job, History history) {
    return DiagnosisReport.Job.of(job, history, Optional.ofNullable(slo));
  }
}
