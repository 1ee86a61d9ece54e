package io.millrace.cli.pilot;

import static io.millrace.error.Futures.await;

import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.cli.options.ClusterOptions;
import io.millrace.cli.options.Clusters;
import io.millrace.cli.options.JobsOption;
import io.millrace.cli.options.Settings;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.flink.Endpoint;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import io.millrace.watch.Fleet;
import io.millrace.watch.Narrator;
import io.millrace.watch.Repeater;
import io.millrace.watch.Survey;
import io.millrace.watch.Watched;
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
  public void run() {
    Commentary commentary = new Commentary(terminal(), options.json.isSet());
    LiveSettings live = new LiveSettings(options, apply);
    Map<JobKey, Summary> summaries;
    try (Clusters clusters = where.open(live.settings(), commentary)) {
      summaries = watch(clusters, survey(clusters, live, commentary), live, commentary);
    }
    commentary.finish(Report.of(live.usualGoal(), live.rules(), summaries, List.of()));
  }

  /** The result fails if a name is misspelt. Clusters that answer do not wait for the others. */
  private CompletableFuture<Boolean> survey(
      Clusters clusters, LiveSettings live, Narrator narrator) {
    List<Watched> first = clusters.all();
    Survey survey = new Survey(first);
    if (!clusters.areDiscovered()) {
      survey.awaitOne();
    } else if (first.isEmpty()) {
      narrator.noted("There is no job in " + clusters + " yet.");
    }
    CompletableFuture<Boolean> checked =
        survey.all().thenApply(looks -> checkNames(looks, clusters, live, narrator));
    if (first.size() == 1 && !clusters.areDiscovered()) {
      await(checked);
    }
    return checked;
  }

  @SuppressWarnings("try") // All but the store only have to stay open.
  private Map<JobKey, Summary> watch(
      Clusters clusters,
      CompletableFuture<Boolean> checked,
      LiveSettings live,
      Commentary commentary) {
    try (Store store = live.settings().openStore(Store.Purpose.RECORD);
        DashboardOptions.Served dashboard = options.serveDashboard(live.settings(), commentary)) {
      CompletableFuture<Boolean> stop = Stop.after(options.limit());
      String effect =
          apply ? "Jobs in mode apply will be rescaled." : "Nothing is changed without --apply.";
      terminal().progress("Watching " + clusters + ". " + effect);
      Fleet fleet = new Fleet(store, Fleet.newHolder(), jobs.selection(), live.rules(), commentary);
      Map<JobKey, Summary> summaries;
      try (Repeater filling = clusters.fill(fleet);
          Repeater edits = live.follow(fleet, commentary, edited -> renaming(clusters, edited))) {
        await(CompletableFuture.anyOf(stop, checked.thenCompose(fine -> stop)));
      } finally {
        summaries = fleet.stop();
      }
      return summaries;
    }
  }

  private Runnable renaming(Clusters clusters, Settings edited) {
    List<Endpoint> endpoints = where.endpoints(edited);
    return () -> clusters.name(endpoints);
  }

  /** A name that is not found is a mistake, unless it may be in a cluster that is still to come. */
  private boolean checkNames(
      List<Survey.Look> looks, Clusters clusters, LiveSettings live, Narrator narrator) {
    live.settings().unmatchedAmong(Survey.jobs(looks).keySet()).forEach(narrator::noted);
    try {
      Survey.checkNames(looks, jobs.selection(), live.rules().orders());
    } catch (BadInput e) {
      if (Survey.problems(looks).isEmpty() && !clusters.areDiscovered()) {
        throw e;
      }
      narrator.noted(Failure.lineOf(e) + ". It may be in a cluster that is not up yet.");
    }
    return true;
  }
}
