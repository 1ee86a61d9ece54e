package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import io.millrace.scale.forecast.Forecast;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Sizes a job, just before a quiet period, for the highest load that the period may bring. */
final class QuietAhead {
  private static final Duration NOTICE = Duration.ofMinutes(5);
  private static final double CERTAINTY = 0.95;

  private QuietAhead() {}

  /** How long from now the job will have to last, if a quiet period is about to begin. */
  static Optional<Duration> toLast(Situation situation) {
    Instant soon = situation.now().plus(NOTICE).plus(situation.model().pause());
    return situation
        .goal()
        .quietUntil(soon)
        .or(() -> situation.goal().quietUntil(situation.now().plus(NOTICE.dividedBy(5))))
        .filter(end -> situation.goal().quietUntil(situation.now()).isEmpty())
        .map(end -> Duration.between(situation.now(), end));
  }

  /** Beyond the forecast's horizon, the highest load of the last week stands in. */
  static Optional<Proposal> propose(Situation situation, Duration toLast) {
    Demand usual = situation.load().usual();
    double peak = situation.forecaster().forecast().peak(toLast, CERTAINTY).perSecond();
    if (toLast.compareTo(Forecast.HORIZON) > 0) {
      peak = Math.max(peak, situation.forecaster().peakOfTheWeek());
    }
    Demand demand =
        usual.times(peak / usual.total().perSecond()).orAtLeast(situation.load().level());
    if (!situation.model().predict(demand, situation.parallelism()).overloaded()) {
      return Optional.empty();
    }
    Parallelism sized = Fit.to(demand, Sizing.HEADROOM, situation.goal().bound(), situation);
    return Optional.of(
        new Proposal(
            sized,
            "a quiet period is about to begin, and up to %s may arrive in the %s until its end"
                .formatted(new Rate(peak), Units.words(toLast))));
  }
}
