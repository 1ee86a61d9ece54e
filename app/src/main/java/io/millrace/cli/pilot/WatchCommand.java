package io.millrace.cli.pilot;

import static io.millrace.error.Futures.await;

import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.cli.options.ClusterOptions;
import io.millrace.cli.options.JobsOption;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import io.millrace.watch.Fleet;
import io.millrace.watch.Narrator;
import io.millrace.watch.Repeater;
import io.millrace.watch.Survey;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "watch",
    description = "Record and advise on the jobs of running clusters; rescale them with --apply.")
public final class WatchCommand extends Subcommand {
  @Mixin private ClusterOptions where = new ClusterOptions();
  @Mixin private JobsOption jobs = new JobsOption();

  @Option(names = "--apply", description = "Rescale the jobs. Without it, nothing is changed.")
  private boolean apply;

  @Mixin private PilotOptions options = new PilotOptions();

  @Override
  @SuppressWarnings("try") // The dashboard only has to stay open.
  public void run() {
    Terminal terminal = terminal();
    Commentary commentary = new Commentary(terminal, options.json.isSet());
    LiveSettings live = new LiveSettings(options, apply);
    NamedClusters clusters = new NamedClusters(where.endpoints(live.settings()));
    Survey survey = new Survey(clusters.all());
    survey.awaitOne();
    // The clusters that answer are not kept waiting for the others.
    CompletableFuture<Boolean> checked =
        survey.all().thenApply(looks -> checkNames(looks, live, commentary));
    if (clusters.all().size() == 1) {
      await(checked);
    }

    Map<JobKey, Summary> summaries;
    try (Store store = live.settings().openStore(Store.Purpose.RECORD);
        DashboardOptions.Served unused = options.serveDashboard(live.settings(), commentary)) {
      CompletableFuture<Boolean> stop = Stop.after(options.limit());
      terminal.progress(
          "Watching %s. %s"
              .formatted(
                  clusters.addresses(),
                  apply ? "Jobs will be rescaled." : "Nothing is changed without --apply."));
      Fleet fleet = new Fleet(store, Fleet.newHolder(), jobs.selection(), live.rules(), commentary);
      clusters.all().forEach(fleet::add);
      Repeater edits =
          live.follow(fleet, commentary, edited -> clusters.change(where.endpoints(edited), fleet));
      try (edits) {
        await(CompletableFuture.anyOf(stop, checked.thenCompose(fine -> stop)));
      } finally {
        summaries = fleet.stop();
      }
    }
    commentary.finish(Report.of(live.usualGoal(), live.rules(), summaries, List.of()));
  }

  /** A name that is not found is a mistake, unless it may be in a cluster that did not answer. */
  private boolean checkNames(List<Survey.Look> looks, LiveSettings live, Narrator narrator) {
    live.settings().unmatchedAmong(Survey.jobs(looks).keySet()).forEach(narrator::noted);
    try {
      Survey.checkNames(looks, jobs.selection(), live.rules().orders());
    } catch (BadInput e) {
      if (Survey.problems(looks).isEmpty()) {
        throw e;
      }
      narrator.noted(Failure.lineOf(e) + ". It may be in a cluster that has not answered.");
    }
    return true;
  }
}
