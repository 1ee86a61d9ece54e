package io.millrace.cli.pilot;

import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.cli.options.GoalOptions;
import io.millrace.cli.options.PolicyText;
import io.millrace.cli.options.QuietOption;
import io.millrace.cli.options.TraceOptions;
import io.millrace.job.Trace;
import io.millrace.scale.Goal;
import io.millrace.scale.QuietPeriod;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs the autopilot. */
final class PilotOptions {
  @Option(
      names = "--slo",
      paramLabel = "TIME",
      description = {
        "The objective for the 95th-percentile delay from arrival at the source to the sink,"
            + " such as 2s. Without it, the goal is to keep up."
      })
  @Nullable Duration slo;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "Stop after this long. Ctrl-C stops in the same way.")
  @Nullable Duration limit;

  @Option(
      names = "--max-slots",
      paramLabel = "N",
      description = "The most slots that the jobs may have together.")
  private @Nullable Integer maxSlots;

  @Option(
      names = "--rescales-per-day",
      paramLabel = "N",
      description = "Each job's budget of rescales (default: ${DEFAULT-VALUE}).")
  int rescalesPerDay = Goal.DEFAULT_RESCALES_PER_DAY;

  @Option(
      names = "--pin",
      paramLabel = "OPERATOR",
      description = "Never change this operator's parallelism. May be repeated.")
  private List<String> pin = new ArrayList<>();

  @Option(
      names = "--unpin",
      paramLabel = "OPERATOR",
      description = "Release an operator that Millrace has pinned, or 'all'. May be repeated.")
  private List<String> unpin = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "The scaling policy (default: ${DEFAULT-VALUE}).")
  private String policy = Policies.DEFAULT;

  @Mixin private QuietOption quiet = new QuietOption();

  @Option(
      names = "--history",
      paramLabel = "TRACE",
      description = "A past load, for the forecast to start from.")
  private @Nullable Path history;

  @Mixin private TraceOptions traces = new TraceOptions();

  @Option(
      names = "--store",
      paramLabel = "FILE",
      description = "Where history and models are kept (default: ${DEFAULT-VALUE}).")
  private String store = "millrace.db";

  @Mixin private DashboardOptions dashboard = new DashboardOptions();

  @Option(names = "--json", description = "Print the summary as JSON, and nothing else on stdout.")
  boolean json;

  Optional<Duration> limit() {
    return Optional.ofNullable(limit);
  }

  Store openStore() {
    return Store.open(store);
  }

  /** The store must have been opened. */
  DashboardOptions.Served serveDashboard(Commentary commentary) {
    return dashboard.serve(
        () -> Store.openToRead(store), commentary.pulse(), commentary.terminal());
  }

  Orders orders(boolean apply) {
    List<QuietPeriod> periods = quiet.periods(traces.zone().orElse(ZoneId.systemDefault()));
    Goal goal = GoalOptions.goal(slo, maxSlots, rescalesPerDay).with(periods);
    Optional<Trace> past = Optional.ofNullable(history).map(traces::read);
    return new Orders(goal, PolicyText.parse(policy), apply, pin, unpin, past, new SlotPool());
  }
}
