package io.millrace.cli.predict;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.millrace.cli.console.ReportJson;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.GoalOptions;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.predict.JobModel;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.scale.Goal;
import io.millrace.scale.plan.Plan;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Find the cheapest parallelism for a rate and an objective.")
public final class PlanCommand extends Subcommand {
  @Mixin private RateOption rate = new RateOption();
  @Mixin private GoalOptions goal = new GoalOptions();

  @Option(
      names = "--pin",
      paramLabel = "OPERATOR",
      description = "Keep this operator's parallelism. May be repeated.")
  private List<String> pins = new ArrayList<>();

  @Mixin private StoreOptions store = new StoreOptions();

  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  /**
   * A plan, or why there is none.
   *
   * @param changes from the parallelism that the job has now
   * @param outlook at the planned parallelism, or at the one that comes closest
   */
  record PlanReport(
      boolean feasible,
      @Nullable String reason,
      String changes,
      @JsonUnwrapped OutlookReport outlook) {}

  @Override
  public void run() {
    Goal wanted = goal.goal(0);
    PlanReport report = store.read((job, history) -> plan(job, history, wanted));
    terminal().out().println(json ? ReportJson.render(report) : text(report));
  }

  private PlanReport plan(JobKey job, History history, Goal wanted) {
    WhatIf whatIf = WhatIf.of(job, history);
    JobModel model = whatIf.model();
    JobGraph graph = model.graph();
    Set<OperatorId> pinned =
        pins.stream()
            .flatMap(name -> Names.operators(graph, name).stream())
            .map(Operator::id)
            .collect(Collectors.toSet());
    Plan plan = Plan.of(model.under(whatIf.demand(rate.text)), wanted, pinned);
    return new PlanReport(
        plan.obstacle().isEmpty(),
        plan.obstacle().orElse(null),
        plan.outlook().parallelism().changesFrom(model.snapshot().parallelism(), graph),
        OutlookReport.of(job, plan.outlook(), wanted.objective()));
  }

  private static String text(PlanReport report) {
    String changes = report.changes().isEmpty() ? "no change" : report.changes();
    String verdict =
        report.feasible() ? "Plan: " + changes + "." : report.reason() + " The closest is:";
    return Terminal.safe(verdict)
        + System.lineSeparator().repeat(2)
        + OutlookText.render(report.outlook());
  }
}
