package io.millrace.scale.policy;

import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.forecast.Forecast;
import io.millrace.scale.forecast.Forecaster;
import io.millrace.scale.policy.Ladder.Rung;
import io.millrace.scale.policy.Plan.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Plan} when one is due, and turns its first step into a proposal. */
final class Planner {
  /** Seconds between plans: when a change is likely, when it is near, and otherwise. */
  private static final double PRESSING = 30;

  private static final double NEAR = 150;
  private static final double FAR = 900;

  /** A scale-down pays once the spare slots exceed the last plan's overhead. */
  private static final double NEAR_SPARE = 0.7;

  private static final double PRESSING_SPARE = 2;

  /** A queue that absorbs noise overflows with probability e^(-2 × headroom × depth ÷ jitter). */
  private static final double JITTER_ROOM = 3;

  private static final double MOST_JITTER_ROOM = 0.5;
  private static final double LEAST_GROWTH = 1.04;
  private static final double SHOWN_QUANTILE = 0.9;
  private static final int PATIENT_ASKS = 30;

  private final Choice choice;
  private final Surge surge;
  private @Nullable Ladder ladder;
  private Instant plannedAt = Instant.EPOCH;
  private double overhead;
  private double lasts;
  private Optional<Proposal> growth = Optional.empty();
  private int asked;

  Planner(Choice choice, Surge surge) {
    this.choice = choice;
    this.surge = surge;
  }

  /** The best growth, for a job that cannot stay as it is. */
  Optional<Proposal> grow(Situation situation, CatchUp catchUp) {
    // Growth that a guard keeps refusing is not worked out anew at every interval.
    boolean refused = Units.seconds(situation.unchangedFor()) > FAR && ++asked > PATIENT_ASKS;
    if (!refused || since(situation) >= NEAR) {
      growth = bestGrowth(situation, catchUp);
    }
    return growth;
  }

  private Optional<Proposal> bestGrowth(Situation situation, CatchUp catchUp) {
    Ladder rungs = ladder(situation);
    Forecast forecast = forecast(situation);
    double least =
        Math.max(surge.heading(catchUp.pause()), LEAST_GROWTH * rungs.current().carries());
    Step step = plan(situation, catchUp, forecast, rungs).rescaling(least);
    overhead = step.overhead();
    String cause =
        "%s arrive, the job carries %s, and the delay is %s; "
            .formatted(
                new Rate(surge.latest()),
                new Rate(rungs.current().carries()),
                Units.words(situation.assessment().delay().total()));
    return Optional.of(new Proposal(rungs.padded(step.rung()), cause + outlook(forecast, step)))
        .filter(it -> it.parallelism().exceeds(situation.parallelism()));
  }

  /** A rescale that is cheaper than staying, if a plan is due and finds one. */
  Optional<Proposal> review(Situation situation, CatchUp catchUp, double utilisation) {
    asked = 0;
    boolean behind = catchUp.behind() > Math.max(catchUp.safelyBehind(), catchUp.slack() / 10);
    double spare = situation.parallelism().slots(situation.graph()) * (1 - utilisation);
    // Where no restart fits into the objective, growth cannot wait for a backlog to call for it.
    boolean near =
        spare > NEAR_SPARE * overhead || (catchUp.safelyBehind() <= 0 && lasts < 2 * FAR);
    double wait = spare > PRESSING_SPARE * overhead ? PRESSING : near ? NEAR : FAR;
    if (behind ? utilisation < 1 || since(situation) < PRESSING : since(situation) < wait) {
      return Optional.empty();
    }
    Ladder rungs = ladder(situation);
    Forecast forecast = forecast(situation);
    Plan plan = plan(situation, catchUp, forecast, rungs);
    Step step = plan.rescaling(surge.heading(catchUp.pause()));
    overhead = step.overhead();
    int more = step.rung().slots() - rungs.current().slots();
    double earnedAfter =
        Shrinking.earnedAfter(situation, catchUp, step.rung().carries() / forecast.expected(0));
    boolean putOff = more < 0 && (behind || Units.seconds(situation.unchangedFor()) < earnedAfter);
    Step staying = plan.staying();
    lasts = staying.seconds();
    if (more == 0 || putOff || staying.overhead() <= step.overhead()) {
      return Optional.empty();
    }
    return Optional.of(new Proposal(rungs.padded(step.rung()), outlook(forecast, step)));
  }

  private double since(Situation situation) {
    return Units.seconds(Duration.between(plannedAt, situation.now()));
  }

  private Ladder ladder(Situation situation) {
    if (ladder == null || !ladder.holdsIn(situation)) {
      ladder = new Ladder(situation);
    }
    return ladder;
  }

  /** A step up in the load is believed before the forecast has learned of it. */
  private Forecast forecast(Situation situation) {
    Forecast forecast = situation.forecaster().forecast();
    double expected = forecast.expected(0);
    return surge.exceeds(expected) ? forecast.startingAt(surge.confirmed()) : forecast;
  }

  private Plan plan(Situation situation, CatchUp catchUp, Forecast forecast, Ladder rungs) {
    plannedAt = situation.now();
    Forecaster forecaster = situation.forecaster();
    Rung now = rungs.at(Ladder.indexFor(forecast.expected(0)));
    Rung usual = rungs.at(Ladder.indexFor(forecaster.usualRate()));
    double room =
        Math.min(MOST_JITTER_ROOM, JITTER_ROOM * forecaster.jitter() / catchUp.tolerance());
    Prices prices = Prices.in(situation, choice, usual.slots());
    return new Plan(
        new Leg.Terms(forecast, catchUp, prices, now.slots() / now.carries(), 1 + room), rungs);
  }

  private static String outlook(Forecast forecast, Step step) {
    Duration ahead = Units.duration(Math.max(60, step.seconds()));
    return "the load is forecast to go from %s to %s in %s (%s below %s), and the new size carries %s"
        .formatted(
            new Rate(forecast.expected(0)),
            forecast.quantile(ahead, 0.5),
            Units.words(ahead),
            Units.percent(SHOWN_QUANTILE),
            forecast.quantile(ahead, SHOWN_QUANTILE),
            new Rate(step.rung().carries()));
  }
}
