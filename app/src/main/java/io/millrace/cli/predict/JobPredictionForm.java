package io.millrace.cli.predict;

import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.store.History;
import java.util.LinkedHashMap;
import java.util.Map;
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

  @Mixin ObjectiveOption objective = new ObjectiveOption();

  @Mixin private StoreOptions store = new StoreOptions();

  void run(Terminal terminal, JsonOption json) {
    OutlookReport report = store.read(this::predict);
    json.print(terminal, report, OutlookText::render);
  }

  private OutlookReport predict(JobKey job, History history) {
    return WhatIf.of(job, history)
        .outlook(rate.text, changes, store.settings().orders(job).goal().objective());
  }
}
