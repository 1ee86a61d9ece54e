package io.millrace.scale.plan;

import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Network;
import io.millrace.predict.Outlook;
import io.millrace.predict.Prediction;
import io.millrace.predict.Shortfall;
import io.millrace.scale.Goal;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * The cheapest parallelism that meets a goal under a demand.
 *
 * @param outlook at that parallelism, or at the one that comes closest
 * @param obstacle why there is none
 */
public record Plan(Outlook outlook, Optional<String> obstacle) {
  /** The rate is given and not measured, so only the model's own error needs room. */
  private static final double HEADROOM = 1.05;

  /** With so much capacity to spare, queues add nothing to the delay. */
  private static final double AMPLE = 10;

  public static Plan of(Network network, Goal goal, Set<OperatorId> pinned) {
    Sizing sizing = new Sizing(network, pinned);
    Parallelism sized = sizing.within(goal.bound(), HEADROOM);
    Prediction prediction = network.predict(sized);
    int slots = sized.slots(network.model().graph());
    String obstacle = null;
    if (prediction.overloaded()) {
      obstacle = Shortfall.explain(network, sized, pinned);
    } else if (prediction.delaySeconds() > Units.seconds(goal.bound())) {
      sized = sizing.withHeadroom(AMPLE);
      obstacle = outOfReach(goal.bound(), network, network.predict(sized));
    } else if (slots > goal.mostSlots()) {
      obstacle =
          "The job needs %s, which is more than --max-slots allows."
              .formatted(Units.count(slots, "slot"));
    }
    return new Plan(new Outlook(network, sized), Optional.ofNullable(obstacle));
  }

  private static String outOfReach(Duration objective, Network network, Prediction best) {
    return ("No parallelism meets the objective of %s: buffers and processing take about %s."
            + " Records wait up to %s at each hop (execution.buffer-timeout.interval).")
        .formatted(
            Units.words(objective),
            Units.words(best.delay().orElseThrow()),
            Units.words(network.model().snapshot().deployment().bufferTimeout()));
  }
}
