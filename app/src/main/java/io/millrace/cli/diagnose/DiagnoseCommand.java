package io.millrace.cli.diagnose;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.result.DiagnosisReport;
import io.millrace.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
    DiagnosisReport report = new DiagnosisReport(store.readTogether(this::diagnose));
    json.print(terminal(), report, DiagnosisText::render);
  }

  /** Most of the time goes into decoding and learning, which jobs can do side by side. */
  private List<DiagnosisReport.Job> diagnose(Store opened, List<JobKey> jobs) {
    List<Optional<Duration>> objectives =
        jobs.stream().map(job -> store.settings().orders(job).goal().objective()).toList();
    return IntStream.range(0, jobs.size())
        .parallel()
        .mapToObj(
            i ->
                DiagnosisReport.Job.of(jobs.get(i), opened.history(jobs.get(i)), objectives.get(i)))
        .toList();
  }
}
