package io.millrace.cli.diagnose;

import io.millrace.cli.console.ReportJson;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.StoreOptions;
import io.millrace.diagnose.Diagnosis;
import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.predict.Learned;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Standing;
import io.millrace.store.History;
import java.time.Duration;
import java.util.List;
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
    List<Snapshot> recent = history.recent(Diagnosis.SPAN, Diagnosis.SAMPLES);
    Learned stored = history.recall().map(Memory::learned).orElse(Learned.NOTHING);
    Optional<Duration> objective =
        Optional.ofNullable(slo).or(() -> history.standing().flatMap(Standing::objective));
    return DiagnosisReport.Job.of(job, recent, objective, Diagnosis.of(stored, recent, objective));
  }
}
