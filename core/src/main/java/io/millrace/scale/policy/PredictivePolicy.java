package io.millrace.scale.policy;

import io.millrace.job.Units;
import io.millrace.predict.Prediction;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Model-predictive control (De Matteis and Mencagli, 2016) along the cheapest path of
 * configurations (Zacheilas et al., 2015): it {@linkplain Plan plans} through the forecast, pricing
 * slots, lateness and each pause, takes the first step, and plans again. An optional scale-down
 * waits while its pause would break the objective (Heinze et al., 2014).
 *
 * <p>The slack of the objective is spent on slots: a backlog may build until a rescale only just
 * fits. What was not foreseen is answered at once. Until the forecast has a record, and for a job
 * whose backlog cannot be seen, it acts as the {@link ReactivePolicy} does.
 */
final class PredictivePolicy implements Policy {
  static final List<Setting> SETTINGS = List.of(Prices.RESCALE, Prices.LATE, Prices.RISK);

  private static final Duration EXPERIENCE = Duration.ofHours(1);

  /** The intervals that may pass before the next chance to act. */
  private static final int REACTION = 2;

  /** A load this far above the capacity will not pass by itself. */
  private static final double FLOOD = 1.3;

  private final ReactivePolicy beginner = new ReactivePolicy();
  private final Surge surge = new Surge();
  private final Planner planner;
  private Growth rescue = new Growth();

  PredictivePolicy(Choice choice) {
    planner = new Planner(choice, surge);
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    surge.add(situation);
    Prediction now = situation.network().predict(situation.parallelism());
    if (!(now.utilisation() > 0) || situation.load().stopped()) {
      return beginner.propose(situation);
    }
    Optional<Duration> quiet = QuietAhead.toLast(situation);
    if (quiet.isPresent()) {
      return QuietAhead.propose(situation, quiet.get());
    } else if (situation.forecaster().experience().compareTo(EXPERIENCE) < 0
        || situation.assessment().delay().backlog().isEmpty()) {
      return beginner.propose(situation);
    }
    CatchUp catchUp = CatchUp.in(situation);
    boolean slow = !now.overloaded() && now.delaySeconds() > catchUp.bound();
    if (cannotWait(situation, catchUp, now.capacity().perSecond())) {
      return planner.grow(situation, catchUp);
    } else if (slow || catchUp.tooSlow(1 / now.utilisation())) {
      return rescue.propose(situation, catchUp);
    }
    rescue = new Growth();
    return planner.review(situation, catchUp, now.utilisation());
  }

  /**
   * Whether this is the last moment at which a rescale ends inside the objective or, once that has
   * passed, the last before the job is late anyway.
   */
  private boolean cannotWait(Situation situation, CatchUp catchUp, double capacity) {
    if (surge.confirmed() <= capacity) {
      return false;
    }
    double age = Units.seconds(situation.assessment().delay().queued());
    double reaction = catchUp.lead() + REACTION * situation.assessment().interval().seconds();
    double soon = age + (1 - capacity / surge.latest()) * reaction;
    boolean fits = age + catchUp.pause() <= catchUp.slack();
    if (fits && surge.exceeds(FLOOD * capacity) && surge.hasShape()) {
      return true;
    }
    return soon >= (fits ? catchUp.safelyBehind() : catchUp.slack())
        && (surge.exceeds(capacity) || situation.forecaster().nextMinute() > capacity);
  }
}
