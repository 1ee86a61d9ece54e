package io.millrace.cli.replay;

import io.millrace.cli.options.Durations;
import io.millrace.cli.options.Positive;
import io.millrace.cli.options.StoreOptions;
import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.OperatorId;
import io.millrace.replay.Blueprint;
import io.millrace.replay.RecordedJob;
import io.millrace.replay.Restarts;
import io.millrace.scale.Goal;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pins;
import io.millrace.scale.policy.Policies;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The job to replay: one from the store, or the reference job. */
final class ReplayJob {
  private static final Duration USUAL_RESTART = Duration.ofSeconds(30);

  /** The recording is empty for the reference job. */
  record Chosen(String name, Blueprint blueprint, Optional<RecordedJob> recording) {}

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

  @Option(names = "--pin", paramLabel = "OPERATOR", description = "Keep this operator as it is.")
  private List<String> pin = new ArrayList<>();

  @Option(
      names = "--unpin",
      paramLabel = "OPERATOR",
      description = "Release a pinned operator, or 'all'.")
  private List<String> unpin = new ArrayList<>();

  Chosen choose(Goal goal) {
    if (capacity == null) {
      return store.read((key, history) -> recorded(key, history, goal));
    } else if (!pin.isEmpty() || !unpin.isEmpty()) {
      throw new BadInput("--pin and --unpin need a recorded job; leave out --capacity.");
    }
    Blueprint job =
        Blueprint.reference(
            Positive.of("--capacity", capacity), restart == null ? USUAL_RESTART : restart);
    return new Chosen("reference", job, Optional.empty());
  }

  private Chosen recorded(JobKey key, History history, Goal goal) {
    Optional<Memory> memory = history.recall();
    RecordedJob job =
        memory
            .flatMap(it -> RecordedJob.of(history.samples(), it.learned()))
            .orElseThrow(
                () ->
                    new BadInput(
                        "Too little is known of '%s'; watch it while records arrive, or give --capacity."
                            .formatted(key.name())));
    Orders orders = new Orders(goal, Policies.all().get(0), true, pin, unpin);
    Names.check(List.of(job.graph()), orders);
    Pins pins = memory.orElseThrow().pins();
    Set<OperatorId> pinned = pins.under(orders, job.graph());
    Blueprint blueprint = job.blueprint(pinned);
    return new Chosen(
        key.name(),
        restart == null ? blueprint : blueprint.with(Restarts.taking(restart)),
        Optional.of(job));
  }
}
