package io.millrace.cli.predict;

import io.millrace.cli.console.ReportJson;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.StoreOptions;
import io.millrace.error.BadInput;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.JobModel;
import io.millrace.predict.Outlook;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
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
    JobModel model = StoreOptions.modelIn(job, history);
    Outlook outlook = new Outlook(model.under(rate.of(model)), parallelism(model));
    return OutlookReport.of(job, outlook, Optional.ofNullable(slo));
  }

  /** Operators that forward edges join change together, as they would in the job. */
  private Parallelism parallelism(JobModel model) {
    JobGraph graph = model.graph();
    Parallelism parallelism = model.snapshot().parallelism();
    for (Map.Entry<String, Integer> change : changes.entrySet()) {
      List<Operator> named = Names.operators(graph, change.getKey());
      for (List<Operator> group : graph.forwardGroups()) {
        if (!Collections.disjoint(group, named)) {
          int most = group.stream().mapToInt(Operator::maxParallelism).min().orElseThrow();
          if (change.getValue() < 1 || change.getValue() > most) {
            throw new BadInput(
                "The parallelism of %s must be from 1 to its maximum of %d."
                    .formatted(change.getKey(), most));
          }
          parallelism = parallelism.with(group, change.getValue());
        }
      }
    }
    return parallelism;
  }
}
