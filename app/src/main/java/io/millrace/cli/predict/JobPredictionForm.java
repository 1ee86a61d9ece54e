package io.millrace.cli.predict;

import io.millrace.cli.console.ReportJson;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.store.History;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code predict} for a recorded job. */
final class JobPredictionForm {
  @Mixin private RateOption rate = new RateOption();

  @Option(
      names = "--parallelism",
      paramLabel = "OPERATOR=N",
      split = ",",
      description = "Another parallelism for an operator. May be repeated.")
  private Map<String, Integer> changes = new LinkedHashMap<>();

  @Option(names = "--slo", paramLabel = "TIME", description = "Say whether this objective is met.")
  private @Nullable Duration slo;

  @Mixin private StoreOptions store = new StoreOptions();

  void run(Terminal terminal, boolean json) {
    OutlookReport report = store.read(this::predict);
    terminal.out().println(json ? ReportJson.render(report) : OutlookText.render(report));
  }

  private OutlookReport predict(JobKey job, History history) {
    return WhatIf.of(job, history).outlook(rate.text, changes, Optional.ofNullable(slo));
  }
}
