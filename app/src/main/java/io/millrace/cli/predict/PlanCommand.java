package io.millrace.cli.predict;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.PinOption;
import io.millrace.cli.options.SlotsOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.JobKey;
import io.millrace.job.OperatorId;
import io.millrace.job.Units;
import io.millrace.predict.JobModel;
import io.millrace.predict.Outlook;
import io.millrace.predict.Suppose;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pins;
import io.millrace.scale.plan.Machine;
import io.millrace.scale.plan.Needs;
import io.millrace.scale.plan.Plan;
import io.millrace.scale.plan.Procurement;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "plan",
    description = "Find the cheapest parallelism, and machines, for a rate and an objective.")
public final class PlanCommand extends Subcommand {
  @Mixin private RateOption rate = new RateOption();
  @Mixin ObjectiveOption objective = new ObjectiveOption();
  @Mixin SlotsOption slots = new SlotsOption();
  @Mixin private PinOption pins = new PinOption();
  @Mixin private StoreOptions store = new StoreOptions();

  @Mixin private JsonOption json = new JsonOption();

  @Option(
      names = "--machines",
      paramLabel = "FILE",
      description = "A CSV table of name, cores, memory and price, to choose TaskManagers from.")
  private @Nullable Path machines;

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "How long to search for cheaper machines (default: 700ms).")
  private Duration timeLimit = Procurement.USUAL_LIMIT;

  @Override
  public void run() {
    List<Machine> types = machines == null ? List.of() : MachineTable.read(machines);
    json.print(
        terminal(), store.read((job, history) -> plan(job, history, types)), PlanReport::text);
  }

  private PlanReport plan(JobKey job, History history, List<Machine> types) {
    Orders orders = store.settings().orders(job);
    WhatIf whatIf = WhatIf.of(job, history);
    // The cores of today's cluster are no limit to a plan that buys others.
    JobModel model = types.isEmpty() ? whatIf.model() : Suppose.onEnoughCores(whatIf.model());
    pins.given().forEach(name -> Names.operators(model.graph(), name));
    Set<OperatorId> pinned = Pins.named(orders.pin(), model.graph());
    Plan plan = Plan.of(model.under(whatIf.demand(rate.text)), orders.goal(), pinned);
    OutlookReport outlook = OutlookReport.of(job, plan.outlook(), orders.goal().objective());
    if (plan.obstacle().isPresent()) {
      return PlanReport.none(plan.obstacle().get(), outlook);
    }
    return types.isEmpty()
        ? PlanReport.of(plan.outlook(), null, outlook)
        : place(plan.outlook(), types, outlook);
  }

  private PlanReport place(Outlook plan, List<Machine> types, OutlookReport outlook) {
    Needs needs = Needs.of(plan);
    Instant end = Instant.now().plus(timeLimit);
    return Procurement.cheapest(needs, types, () -> Duration.between(Instant.now(), end))
        .map(result -> PlanReport.of(plan, MachineReport.of(plan, needs, result), outlook))
        .orElseGet(() -> PlanReport.none(tooSmall(needs), outlook));
  }

  private static String tooSmall(Needs needs) {
    double cores = needs.stages().stream().mapToDouble(Needs.Stage::cores).max().orElseThrow();
    double heap = needs.stages().stream().mapToDouble(Needs.Stage::heapBytes).max().orElseThrow();
    return String.format(
        Locale.ROOT,
        "No machine type is large enough: a subtask needs up to %.2f cores and %s of heap, and the"
            + " heap is less than half of a machine's memory.",
        cores,
        Units.bytes(heap));
  }
}
