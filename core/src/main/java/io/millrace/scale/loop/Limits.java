package io.millrace.scale.loop;

import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Network;
import io.millrace.predict.Prediction;
import io.millrace.predict.Shortfall;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Says what no rescale can achieve for a job, and what its pins cost. */
final class Limits {
  private static final double FLAT_OUT = 0.9;

  private Limits() {}

  /**
   * @param ordered the operators that the user pinned, which are not questioned
   */
  static void notice(
      Situation situation, Pins pins, Set<OperatorId> ordered, Consumer<Notice> notices) {
    Network network = situation.network();
    Duration bound = situation.goal().bound();
    Prediction now = network.predict(situation.parallelism());
    if (pins.pinned().isEmpty()
        && !situation.assessment().unmetDemand()
        && now.delaySeconds() <= Units.seconds(bound)) {
      return;
    }
    Parallelism unpinned = new Sizing(network, ordered).within(bound, Sizing.HEADROOM);
    Prediction best = network.predict(unpinned);
    boolean hidden = situation.assessment().unmetDemand();
    boolean certain = network.isSettled(best.bottleneck());
    if (certain && (best.overloaded() || (hidden && best.utilisation() > FLAT_OUT))) {
      notices.accept(
          new Notice(Topic.CAPACITY_LIMIT, Shortfall.explain(network, unpinned, ordered)));
    } else if (certain && best.delaySeconds() > Units.seconds(bound)) {
      notices.accept(new Notice(Topic.OBJECTIVE_OUT_OF_REACH, outOfReach(best, situation)));
    }
    if (!pins.pinned().isEmpty()) {
      notices.accept(pinned(pins, unpinned, situation));
    }
  }

  private static String outOfReach(Prediction best, Situation situation) {
    return ("The objective of %s cannot be met by any parallelism: buffers and processing take"
            + " about %s, with %s in buffers (execution.buffer-timeout.interval)."
            + " The job is sized to keep up.")
        .formatted(
            Units.words(situation.goal().bound()),
            Units.words(best.delay().orElseThrow()),
            Units.words(situation.assessment().delay().buffering()));
  }

  private static Notice pinned(Pins pins, Parallelism unpinned, Situation situation) {
    String pinned = "Pinned until --unpin: " + pins.words(situation.graph()) + ". ";
    return gain(unpinned, situation)
        .map(gain -> new Notice(Topic.PIN_COSTS, pinned + "Unpinning would " + gain + "."))
        .orElseGet(() -> new Notice(Topic.PINNED, pinned + "No gain from unpinning is in sight."));
  }

  private static Optional<String> gain(Parallelism unpinned, Situation situation) {
    Network network = situation.network();
    Duration bound = situation.goal().bound();
    Parallelism pinned = new Sizing(network, situation.pinned()).within(bound, Sizing.HEADROOM);
    Prediction held = network.predict(pinned);
    Prediction free = network.predict(unpinned);
    int saved = pinned.slots(situation.graph()) - unpinned.slots(situation.graph());
    if (held.delaySeconds() > Units.seconds(bound) && free.utilisation() < held.utilisation()) {
      return Optional.of(
          "raise the capacity from %s to %s (%s), with %s arriving"
              .formatted(
                  held.capacity(),
                  free.capacity(),
                  unpinned.changesFrom(pinned, situation.graph()),
                  held.rate()));
    }
    return saved > 0 ? Optional.of("save " + Units.count(saved, "slot")) : Optional.empty();
  }
}
