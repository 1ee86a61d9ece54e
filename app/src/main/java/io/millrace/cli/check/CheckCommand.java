package io.millrace.cli.check;

import static io.millrace.error.Futures.await;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.ClusterOptions;
import io.millrace.cli.options.Clusters;
import io.millrace.cli.options.ConfigOptions;
import io.millrace.cli.options.JobOptions;
import io.millrace.cli.options.JobsOption;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.Settings;
import io.millrace.cli.pilot.Commentary;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.error.Futures;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Orders;
import io.millrace.store.Brake;
import io.millrace.store.Control;
import io.millrace.store.Store;
import io.millrace.watch.Checkup;
import io.millrace.watch.JobPattern;
import io.millrace.watch.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description =
        "Say what blocks advice or rescaling for each job, and the setting that fixes it.")
public final class CheckCommand extends Subcommand {
  @Mixin private ClusterOptions where = new ClusterOptions();
  @Mixin private JobsOption jobs = new JobsOption();
  @Mixin JobOptions job = new JobOptions();
  @Mixin private ConfigOptions config = new ConfigOptions();
  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    Settings settings = config.settings();
    try (Clusters clusters = where.open(settings, new Commentary(terminal(), true))) {
      Survey survey = new Survey(clusters.all());
      if (!clusters.areDiscovered()) {
        survey.awaitOne();
      } else if (clusters.deployed().isEmpty()) {
        terminal().progress("There is no job in " + clusters + ".");
      }
      List<Survey.Look> looks = await(survey.all());
      clusters.deployed().stream()
          .filter(it -> !Survey.jobs(looks).containsKey(it))
          .map(
              it ->
                  JobPattern.qualified(it)
                      + " is not checked, because its cluster does not show it.")
          .forEach(terminal()::progress);
      report(looks, settings);
    }
  }

  private void report(List<Survey.Look> looks, Settings settings) {
    List<String> problems = Survey.problems(looks);
    if (problems.isEmpty()) {
      Survey.checkNames(looks, jobs.selection(), settings::orders);
    }
    settings.unmatchedAmong(Survey.jobs(looks).keySet()).forEach(terminal()::progress);

    List<CompletableFuture<CheckReport.Job>> checks = new ArrayList<>();
    Optional<Store> store = storeOf(settings);
    try {
      looks.forEach(look -> checks.addAll(check(look, settings, store)));
    } finally {
      store.ifPresent(Store::close);
    }
    json.print(
        terminal(),
        new CheckReport(checks.stream().map(Futures::await).toList(), problems),
        CheckReport::text);
    if (!problems.isEmpty()) {
      throw new Failure(String.join(" ", problems), null);
    }
  }

  /** A check comes before the first watch, so there need be no store yet. */
  private Optional<Store> storeOf(Settings settings) {
    try {
      return settings.storeMayExist()
          ? Optional.of(settings.openStore(Store.Purpose.READ))
          : Optional.empty();
    } catch (BadInput e) {
      terminal().progress("Brakes and earlier pins are not checked: " + Failure.lineOf(e) + ".");
      return Optional.empty();
    }
  }

  /** Each job may have to wait for its metrics, so all are looked at side by side. */
  private List<CompletableFuture<CheckReport.Job>> check(
      Survey.Look look, Settings settings, Optional<Store> store) {
    List<CompletableFuture<CheckReport.Job>> checks = new ArrayList<>();
    for (Map.Entry<JobKey, String> listed : look.jobs().entrySet()) {
      JobKey key = listed.getKey();
      if (jobs.selection().includes(key, listed.getValue())) {
        Orders orders = settings.orders(key);
        Brake brake =
            store.flatMap(it -> it.controls().of(key)).map(Control::brake).orElse(Brake.NONE);
        Optional<Memory> memory = store.flatMap(it -> it.history(key).recall());
        Supplier<CheckReport.Job> check =
            () ->
                CheckReport.job(
                    key, listed.getValue(), Checkup.of(look.job(key), orders, brake, memory));
        checks.add(CompletableFuture.supplyAsync(check, Survey::aside));
      }
    }
    return checks;
  }
}
