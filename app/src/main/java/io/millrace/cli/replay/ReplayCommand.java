package io.millrace.cli.replay;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.dashboard.ReportOption;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.ObjectiveOption;
import io.millrace.cli.options.PolicyText;
import io.millrace.cli.options.Positive;
import io.millrace.cli.options.SlotsOption;
import io.millrace.cli.options.TraceOptions;
import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import io.millrace.replay.Change;
import io.millrace.replay.Comparison;
import io.millrace.replay.RecordedJob;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.policy.Choice;
import io.millrace.scale.policy.Policies;
import io.millrace.web.ReportFile;
import io.millrace.web.view.ReplayPage;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Try scaling policies on a past load, in simulated time.")
public final class ReplayCommand extends Subcommand {
  @Parameters(
      paramLabel = "TRACE",
      arity = "0..1",
      description = "A CSV file or a Prometheus range query in JSON (default: the recorded load).")
  private @Nullable Path trace;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      split = ",",
      description = "The policies to try, or 'all' (default: " + Policies.DEFAULT + ").")
  private List<String> policies = new ArrayList<>();

  @Option(names = "--tune", description = "Also search each policy's settings on this load.")
  private boolean tune;

  @Mixin ObjectiveOption objective = new ObjectiveOption();
  @Mixin SlotsOption slots = new SlotsOption();
  @Mixin private ReplayJob jobs = new ReplayJob();
  @Mixin private ReplayLoad span = new ReplayLoad();
  @Mixin private TraceOptions traces = new TraceOptions();

  @Option(names = "--price", paramLabel = "N", description = "What a TaskManager costs an hour.")
  private @Nullable Double price;

  @Option(
      names = "--taskmanager-slots",
      paramLabel = "N",
      description = "The slots of a TaskManager, for --price (default: ${DEFAULT-VALUE}).")
  private int slotsEach = 1;

  @Option(
      names = "--schedule",
      paramLabel = "OUT.csv",
      description = "Write the first policy's changes of parallelism to this file.")
  private @Nullable Path schedule;

  @Mixin private ReportOption page = new ReportOption();

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    List<Choice> named = namedPolicies();
    Positive.of("--taskmanager-slots", slotsEach);
    double hourly = price == null ? Double.NaN : Positive.of("--price", price);
    Optional<ScheduleFile> file =
        Optional.ofNullable(schedule).map(it -> ScheduleFile.at(it, trace));
    Optional<Path> html = page.file();
    ReplayJob.Chosen job = jobs.choose(traces.zone().orElse(ZoneOffset.UTC));
    Goal goal = job.orders().goal();
    List<Choice> choices = named.isEmpty() ? List.of(job.policy()) : named;
    Duration step = job.blueprint().metering().step();
    Trace load = span.of(whole(job), step);
    Optional<List<Change>> ran = job.recording().map(it -> ran(it, load));
    Replay replay =
        new Replay(
            job.blueprint(),
            load,
            goal,
            ran.filter(it -> trace == null).map(it -> it.get(0).parallelism()));
    Terminal terminal = terminal();
    if (tune) {
      terminal.progress("Searching settings, with up to six replays for each.");
    }
    Comparison comparison = Comparison.of(replay, choices, tune, ran);
    file.ifPresent(it -> it.write(comparison.policies().get(0).course(), job.blueprint().graph()));
    ReplayReport report = ReplayReport.of(job.name(), load, goal, comparison, slotsEach, hourly);
    html.ifPresent(it -> ReportFile.writeReplay(it, ReplayPage.of(report, load, step, comparison)));
    if (report.baselines().stream()
        .anyMatch(it -> it.name().equals("peak") && it.latePercent() > 0)) {
      terminal.progress(
          "No size of this job meets the objective at the load's peak; --peak scales the load.");
    }
    json.print(terminal, report, ReplayText::render);
  }

  private List<Choice> namedPolicies() {
    return policies.stream()
        .flatMap(
            name ->
                name.equals("all") ? Policies.all().stream() : Stream.of(PolicyText.parse(name)))
        .toList();
  }

  private Trace whole(ReplayJob.Chosen job) {
    return trace != null
        ? traces.read(trace)
        : job.recording()
            .map(RecordedJob::load)
            .orElseThrow(() -> new BadInput("--capacity needs a load; name a trace file."));
  }

  /** Under a load that it never had, a job is compared as it runs now. */
  private List<Change> ran(RecordedJob job, Trace load) {
    return trace == null
        ? job.scheduleFrom(load.start())
        : List.of(new Change(Duration.ZERO, job.parallelism()));
  }
}
