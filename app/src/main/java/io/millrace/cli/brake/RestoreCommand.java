package io.millrace.cli.brake;

import static io.millrace.error.Futures.await;

import io.millrace.cli.options.ClusterOptions;
import io.millrace.cli.options.Clusters;
import io.millrace.cli.options.Settings;
import io.millrace.cli.pilot.Commentary;
import io.millrace.flink.Endpoint;
import io.millrace.job.JobKey;
import io.millrace.scale.Policy;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.store.Brake;
import io.millrace.store.Control;
import io.millrace.store.Store;
import io.millrace.watch.Brakes;
import io.millrace.watch.Fleet;
import io.millrace.watch.JobPattern;
import io.millrace.watch.Repeater;
import io.millrace.watch.Rules;
import io.millrace.watch.Selection;
import io.millrace.watch.Survey;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * A running Millrace that may rescale a job restores it. For the other jobs this command is that
 * Millrace itself, and their leases settle which it is.
 */
@Command(
    name = "restore",
    description = "Pause jobs, and give them back the parallelism that they had before Millrace.")
public final class RestoreCommand extends BrakeCommand {

  @Mixin private ClusterOptions where = new ClusterOptions();
  @Mixin private WaitOption patience = new WaitOption();

  @Override
  Optional<String> operate(Brakes brakes, Store store, Settings settings) {
    List<URI> recorded =
        brakes.jobs().stream()
            .map(it -> it.job().cluster())
            .filter(it -> it.contains("://"))
            .distinct()
            .map(Endpoint::parse)
            .toList();
    Commentary commentary = new Commentary(terminal(), true);
    try (Clusters clusters = where.openWhatItCan(settings, commentary, recorded)) {
      return restore(
          brakes,
          clusters,
          selection -> new Fleet(store, Fleet.newHolder(), selection, rules(settings), commentary));
    }
  }

  @SuppressWarnings("try") // The clusters only have to be followed meanwhile.
  private Optional<String> restore(
      Brakes brakes, Clusters clusters, Function<Selection, Fleet> fleets) {
    brakes.pause(patience.time);
    List<JobKey> moved = brakes.orderBack();
    if (moved.isEmpty()) {
      return Optional.empty();
    }
    CompletableFuture<List<Survey.Look>> looks = new Survey(clusters.all()).all();
    Selection selection = new Selection(moved.stream().map(JobPattern::qualified).toList());
    Fleet fleet = fleets.apply(selection);
    try (Repeater filling = clusters.fill(fleet)) {
      brakes.awaitNone(
          it -> it.brake() == Brake.RESTORING && mayYetBeRestored(it, brakes, looks),
          patience.time);
    } finally {
      fleet.stop();
    }
    List<Survey.Look> seen = looks.getNow(List.of());
    return names(
            brakes.jobs().stream()
                .filter(it -> it.brake() != Brake.RESTORED && !hasEnded(it.job(), seen))
                .filter(it -> !clusters.isUndeployed(it.job())))
        .map(
            jobs ->
                "Not restored yet: %s. The order stands for any Millrace that may rescale them. %s"
                    .formatted(jobs, String.join(" ", Survey.problems(seen)))
                    .strip());
  }

  private static boolean mayYetBeRestored(
      Control job, Brakes brakes, CompletableFuture<List<Survey.Look>> looks) {
    return (brakes.isAttended(job) && job.mode() == Mode.APPLY)
        || !looks.isDone()
        || Survey.jobs(await(looks)).containsKey(job.job());
  }

  private static boolean hasEnded(JobKey job, List<Survey.Look> looks) {
    return looks.stream()
        .anyMatch(
            it ->
                it.problem().isEmpty()
                    && it.watched().cluster().address().toString().equals(job.cluster())
                    && !it.jobs().containsKey(job));
  }

  /** Should someone resume a job meanwhile, this command must not begin to steer it. */
  private static Rules rules(Settings settings) {
    return new Rules(
        job -> {
          Orders own = settings.orders(job);
          Policy none = situation -> Optional.empty();
          return new Orders(
              own.goal(), () -> none, Mode.APPLY, own.pin(), List.of(), own.history(), own.pool());
        },
        settings.mostRescaling());
  }
}
