package io.millrace.cli.replay;

import io.millrace.cli.options.Durations;
import io.millrace.cli.options.Positive;
import io.millrace.cli.options.RescaleOptions;
import io.millrace.cli.options.StoreOptions;
import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.OperatorId;
import io.millrace.replay.Blueprint;
import io.millrace.replay.RecordedJob;
import io.millrace.replay.Restarts;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pins;
import io.millrace.scale.policy.Choice;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The job to replay: one from the store, or the reference job. */
final class ReplayJob {
  private static final Duration USUAL_RESTART = Duration.ofSeconds(30);

  /** The recording is empty for the reference job. */
  record Chosen(String name, Blueprint blueprint, Optional<RecordedJob> recording, Orders orders) {
    /** The user's orders always name one of the registered policies. */
    Choice policy() {
      return (Choice) orders.policy();
    }
  }

  @Mixin private StoreOptions store = new StoreOptions();

  @Option(
      names = "--capacity",
      paramLabel = "N",
      description =
          "Instead of a recorded job, one operator whose subtasks each handle N records a second.")
  private @Nullable Double capacity;

  @Option(
      names = "--restart",
      paramLabel = "TIME",
      converter = Durations.OrZero.class,
      description = "How long a rescale stops processing (default: as recorded, or 30s).")
  private @Nullable Duration restart;

  @Mixin private RescaleOptions rescales = new RescaleOptions();

  Chosen choose(ZoneId zone) {
    if (capacity == null) {
      return store.read(
          (key, history) -> recorded(key, history, store.settings().orders(key, zone)));
    } else if (!rescales.operatorsGiven().isEmpty()) {
      throw new BadInput("--pin and --unpin need a recorded job; leave out --capacity.");
    }
    Blueprint job =
        Blueprint.reference(
            Positive.of("--capacity", capacity), restart == null ? USUAL_RESTART : restart);
    return new Chosen("reference", job, Optional.empty(), store.settings().defaults(zone));
  }

  private Chosen recorded(JobKey key, History history, Orders orders) {
    Optional<Memory> memory = history.recall();
    RecordedJob job =
        memory
            .flatMap(it -> RecordedJob.of(history.samples(), it.learned()))
            .orElseThrow(
                () ->
                    new BadInput(
                        "Too little is known of '%s'; watch it while records arrive, or give --capacity."
                            .formatted(key.name())));

    rescales.operatorsGiven().stream()
        .filter(name -> !name.equals(Orders.ALL))
        .forEach(name -> Names.operators(job.graph(), name));
    Pins pins = memory.orElseThrow().pins();
    Set<OperatorId> pinned = pins.under(orders, job.graph());
    Blueprint blueprint = job.blueprint(pinned);
    return new Chosen(
        key.name(),
        restart == null ? blueprint : blueprint.with(Restarts.taking(restart)),
        Optional.of(job),
        orders);
  }
}
