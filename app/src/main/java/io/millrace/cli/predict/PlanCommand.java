package io.millrace.cli.predict;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.PinOption;
import io.millrace.cli.options.SlotsOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.OperatorId;
import io.millrace.predict.JobModel;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.scale.Goal;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pins;
import io.millrace.scale.plan.Plan;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "plan", description = "Find the cheapest parallelism for a rate and an objective.")
public final class PlanCommand extends Subcommand {
  @Mixin private RateOption rate = new RateOption();
  @Mixin ObjectiveOption objective = new ObjectiveOption();
  @Mixin SlotsOption slots = new SlotsOption();
  @Mixin private PinOption pins = new PinOption();
  @Mixin private StoreOptions store = new StoreOptions();

  @Mixin private JsonOption json = new JsonOption();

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
    json.print(terminal(), store.read(this::plan), PlanCommand::text);
  }

  private PlanReport plan(JobKey job, History history) {
    Orders orders = store.settings().orders(job);
    Goal wanted = orders.goal();
    WhatIf whatIf = WhatIf.of(job, history);
    JobModel model = whatIf.model();
    JobGraph graph = model.graph();
    pins.given().forEach(name -> Names.operators(graph, name));
    Set<OperatorId> pinned = Pins.named(orders.pin(), graph);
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
