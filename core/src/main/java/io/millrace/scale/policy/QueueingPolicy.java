package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.predict.Prediction;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Kingman's formula against the latency bound (Lohrmann et al., 2015):
 *
 * <pre>wait = service time × u ÷ (1 - u) × variability</pre>
 *
 * Once in each adjustment period, subtasks are dealt out by the delay that they remove until the
 * waits fit into a share of the objective. An overloaded job has no steady wait to go by, so it is
 * given twice its capacity at once, or what its load needs if that is more.
 */
final class QueueingPolicy implements Policy {
  private static final Setting SHARE = new Setting("objective-share", 0.8, 0.2, 1);
  private static final Setting UTILISATION = new Setting("utilisation", 0.8, 0.5, 0.95);
  private static final Setting PERIOD = new Setting("intervals", 240, 12, 720);
  static final List<Setting> SETTINGS = List.of(SHARE, UTILISATION, PERIOD);

  private static final int CONFIRMED = 3;

  private final Choice choice;
  private int overloaded;
  private int intervals;

  QueueingPolicy(Choice choice) {
    this.choice = choice;
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    Prediction now = situation.network().predict(situation.parallelism());
    boolean behind = situation.overloadedLately() || situation.assessment().unmetDemand();
    overloaded = behind ? overloaded + 1 : 0;
    Demand level = situation.load().level();
    if (overloaded >= CONFIRMED && now.utilisation() > 0) {
      intervals = 0;
      Demand doubled = level.times(2 * choice.value(UTILISATION) / now.utilisation());
      return Optional.of(
          new Proposal(
              fit(level.orAtLeast(doubled), situation),
              "%s is a bottleneck at %s"
                  .formatted(situation.graph().handle(now.bottleneck()), now.rate())));
    } else if (++intervals < choice.value(PERIOD)) {
      return Optional.empty();
    }
    intervals = 0;
    // The highest rate of the period's last quarter, so that one low interval does not decide.
    double recent = choice.value(PERIOD) / 4 * situation.assessment().interval().seconds();
    Demand demand = situation.load().peak(Units.duration(recent));
    Parallelism sized = fit(demand, situation);
    return situation
        .model()
        .predict(demand, sized)
        .delay()
        .map(
            delay ->
                new Proposal(
                    sized,
                    "at %s the queues then take %s".formatted(demand.total(), Units.words(delay))));
  }

  private Parallelism fit(Demand demand, Situation situation) {
    Duration bound = Units.duration(choice.value(SHARE) * Units.seconds(situation.goal().bound()));
    return Fit.to(demand, 1 / choice.value(UTILISATION), bound, situation);
  }
}
