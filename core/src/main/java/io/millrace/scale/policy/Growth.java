package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.predict.Demand;
import io.millrace.predict.Prediction;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.Optional;

/** When a job needs more subtasks, and how many. */
final class Growth {
  /** Intervals of overload: the fewest to act on, and those after which to act without urgency. */
  private static final int CONFIRMED = 2;

  private static final int PERSISTENT = 6;

  /** Intervals to wait for a changing rate to show its new level, to size for it in one step. */
  private static final int SETTLING = 4;

  private static final double SAME_RATE = 0.12;

  /** How much more than it lets through is assumed to wait before a source with no backlog. */
  private static final double HIDDEN_DEMAND = 2;

  /** With this headroom a backlog is worked off in the time that it took to build. */
  private static final double MOST_HEADROOM = 2;

  /** A rise is planned for over this many pauses or intervals, so rescales stay that far apart. */
  private static final int HORIZON = 12;

  private int overloadedIntervals;
  private int slowIntervals;

  Optional<Proposal> propose(Situation situation, CatchUp catchUp) {
    Prediction now = situation.network().predict(situation.parallelism());
    double latest = situation.load().latest().total().perSecond();
    boolean overloaded = situation.overloadedLately();
    overloadedIntervals = overloaded ? overloadedIntervals + 1 : 0;
    boolean slow = !now.overloaded() && now.delaySeconds() > catchUp.bound();
    slowIntervals = slow ? slowIntervals + 1 : 0;

    boolean changing = Math.abs(latest / now.rate().perSecond() - 1) > SAME_RATE;
    if (changing && overloaded && overloadedIntervals < SETTLING) {
      return Optional.empty();
    }
    return cause(situation, now, catchUp)
        .map(cause -> new Proposal(size(situation, now, catchUp), cause))
        .filter(proposal -> proposal.parallelism().exceeds(situation.parallelism()));
  }

  private Optional<String> cause(Situation situation, Prediction now, CatchUp catchUp) {
    Assessment assessment = situation.assessment();
    double interval = assessment.interval().seconds();
    double headroom = 1 / now.utilisation();
    String bottleneck = situation.graph().handle(now.bottleneck());
    String delay = Units.words(assessment.delay().total());

    if (assessment.unmetDemand()) {
      return Optional.of(
          "%s limits the job to %s, and no backlog shows how much more is waiting"
              .formatted(bottleneck, now.capacity()));
    }
    boolean persistent =
        overloadedIntervals >= PERSISTENT && overloadedIntervals * interval >= catchUp.pause();
    boolean urgent =
        overloadedIntervals >= CONFIRMED && catchUp.urgent(headroom, CONFIRMED * interval);
    if (now.overloaded() && (persistent || urgent || catchUp.tooSlow(headroom))) {
      return Optional.of(
          "%s arrive, %s limits the job to %s, and the delay is %s"
              .formatted(now.rate(), bottleneck, now.capacity(), delay));
    }
    if (catchUp.tooSlow(headroom)) {
      return Optional.of(
          "the delay is %s, and at %s of %s's capacity catching up would take %s"
              .formatted(
                  delay,
                  Units.percent(now.utilisation()),
                  bottleneck,
                  Units.words(Units.duration(catchUp.lateIfLeft(headroom)))));
    }
    if (slowIntervals >= PERSISTENT) {
      return Optional.of(
          "at %s records queue for %s, which misses the objective"
              .formatted(now.rate(), Units.words(now.delay().orElseThrow())));
    }
    Duration reaction = Units.duration(catchUp.lead() + catchUp.pause() + CONFIRMED * interval);
    Demand soon = situation.load().ahead(reaction);
    Rate rising = soon.total();
    if (rising.perSecond() > now.rate().perSecond()
        && situation.model().predict(soon, situation.parallelism()).overloaded()) {
      return Optional.of(
          "the load is rising from %s to %s, and %s limits the job to %s"
              .formatted(now.rate(), rising, bottleneck, now.capacity()));
    }
    return Optional.empty();
  }

  private static Parallelism size(Situation situation, Prediction now, CatchUp catchUp) {
    Demand planned = plannedDemand(situation, catchUp);
    double foreseen = planned.total().perSecond() / now.rate().perSecond();
    double catchingUp = Math.min(MOST_HEADROOM, catchUp.headroomNeeded(1 / now.utilisation()));
    double headroom = Math.max(Sizing.HEADROOM, foreseen > 1 ? catchingUp / foreseen : catchingUp);

    Sizing sizing = new Sizing(situation.model().under(planned), situation.pinned());
    Parallelism needed = sizing.within(situation.goal().bound(), headroom);
    Parallelism current = situation.parallelism();
    // Room to work off a restart's own pause is no reason to restart.
    boolean neededAnyway =
        catchUp.tooSlow(1 / now.utilisation())
            || sizing.within(situation.goal().bound(), Sizing.HEADROOM).exceeds(current);
    if (!neededAnyway || !needed.exceeds(current)) {
      return current;
    }
    Parallelism grown =
        Parallelism.of(situation.graph(), id -> Math.max(needed.get(id), current.get(id)));
    return sizing.padded(grown, Fit.FREE_HEADROOM * headroom);
  }

  /** By how much the true demand is taken to exceed what is seen of it. */
  static double hiddenFactor(Situation situation) {
    if (!situation.assessment().unmetDemand()) {
      return 1;
    }
    double utilisation = situation.network().predict(situation.parallelism()).utilisation();
    return Math.max(1, HIDDEN_DEMAND / Math.max(1, utilisation));
  }

  /** The demand to size for: where the load is heading, or a guess at what back-pressure hides. */
  static Demand plannedDemand(Situation situation, CatchUp catchUp) {
    if (situation.assessment().unmetDemand()) {
      return situation.load().level().times(hiddenFactor(situation));
    }
    double step = Math.max(catchUp.pause(), situation.assessment().interval().seconds());
    return situation.load().ahead(Units.duration(HORIZON * step));
  }
}
