package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.predict.Prediction;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.Optional;

/**
 * When a job can do with fewer slots. It is sized for the peak of a window of the recent past, and
 * the dearer the rescale, the longer that window:
 *
 * <pre>
 * patience = max(12 intervals, 10 pauses, 20 × the time that the pause makes the job late)
 *          + 2 × (a day ÷ rescales a day) × (the share of a day's budget that is missing)³
 * </pre>
 *
 * The factor 20 keeps the lateness of scale-downs within the 5% that the objective allows.
 */
final class Shrinking {
  private static final int INTERVALS = 12;
  private static final int PAUSES = 10;
  private static final int LATE_TIMES = 20;

  /** A saving of less than this share of the slots must last four times as long. */
  private static final double GOOD_SAVING = 0.1;

  private static final int SMALL_SAVING_PATIENCE = 4;

  /** If the peak falls this much within the next intervals, waiting saves a second rescale. */
  private static final double STILL_FALLING = 1.25;

  private static final int NEXT_INTERVALS = 4;

  private Shrinking() {}

  static Optional<Proposal> propose(Situation situation, CatchUp catchUp) {
    double interval = Math.max(1, situation.assessment().interval().seconds());
    double patience = Math.max(INTERVALS * interval, PAUSES * catchUp.pause());
    if (Units.seconds(situation.unchangedFor()) < patience
        || situation.assessment().unmetDemand()) {
      return Optional.empty();
    }
    int slots = situation.parallelism().slots(situation.graph());
    Parallelism first = sizeFor(situation, situation.load().level());
    int saved = slots - first.slots(situation.graph());
    if (saved <= 0) {
      return Optional.empty();
    }

    double headroom = 1 / situation.network().predict(first).utilisation();
    patience = Math.max(patience, earnedAfter(situation, catchUp, headroom));
    patience += thrift(situation);
    double window = patience;
    return over(situation, catchUp, window, Math.ceil(GOOD_SAVING * slots))
        .or(() -> over(situation, catchUp, SMALL_SAVING_PATIENCE * window, 1));
  }

  /** The seconds on time that earn a job the lateness of a scale-down to this headroom. */
  static double earnedAfter(Situation situation, CatchUp catchUp, double headroom) {
    return situation.goal().objective().isPresent()
        ? LATE_TIMES * catchUp.lateFromPause(headroom)
        : 0;
  }

  private static Optional<Proposal> over(
      Situation situation, CatchUp catchUp, double seconds, double leastSaving) {
    if (Units.seconds(situation.unchangedFor()) < seconds) {
      return Optional.empty();
    }
    Duration window = Units.duration(seconds);
    Demand peak = situation.load().peak(window);
    double interval = situation.assessment().interval().seconds();
    Demand later = situation.load().peak(Units.duration(seconds - NEXT_INTERVALS * interval));
    if (peak.total().perSecond() > STILL_FALLING * later.total().perSecond()) {
      return Optional.empty();
    }
    Demand demand = peak.orAtLeast(Growth.plannedDemand(situation, catchUp));
    Parallelism smaller = sizeFor(situation, demand);
    int slots = smaller.slots(situation.graph());
    Prediction prediction = situation.model().predict(demand, smaller);
    if (prediction.overloaded()
        || situation.parallelism().slots(situation.graph()) - slots < leastSaving) {
      return Optional.empty();
    }
    return Optional.of(
        new Proposal(
            smaller,
            "at most %s arrived in the last %s, which would use %s of the new capacity"
                .formatted(
                    peak.total(), Units.words(window), Units.percent(prediction.utilisation()))));
  }

  private static Parallelism sizeFor(Situation situation, Demand demand) {
    return Fit.to(demand, Sizing.HEADROOM, situation.goal().bound(), situation);
  }

  /** The seconds to wait on top, so that a budget that runs low is kept for scale-ups. */
  private static double thrift(Situation situation) {
    int perDay = Math.max(1, situation.goal().rescalesPerDay());
    double missing = Math.max(0, 1 - situation.budget().rescales() / perDay);
    return 2.0 * Duration.ofDays(1).toSeconds() / perDay * Math.pow(missing, 3);
  }
}
