package io.millrace.scale.policy;

import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.Prediction;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The configurations that a plan chooses from: what {@link Sizing} gives for rates that lie 3%
 * apart. Rungs are worked out when they are first asked for, and kept while the model holds.
 */
final class Ladder {
  /** Lower rates are planned for as this, since rungs lie on a logarithmic scale. */
  static final double LOWEST_RATE = 1e-6;

  private static final double SPACING = 1.03;
  private static final Duration KEPT = Duration.ofHours(1);
  private static final double SAME_CAPACITY = 0.015;
  private static final int BISECTIONS = 8;
  private static final double NEARLY_FULL = 0.995;

  /**
   * @param carries the highest rate at which it meets the objective
   */
  record Rung(Parallelism parallelism, int slots, double carries) {}

  private final JobModel model;
  private final Demand mix;
  private final Set<OperatorId> pinned;
  private final Duration bound;
  private final Instant builtAt;
  private final Rung current;
  private final Map<Integer, Rung> rungs = new HashMap<>();

  /** The usual rate must be above zero. It tells how the load is divided among the sources. */
  Ladder(Situation situation) {
    model = situation.model();
    Demand usual = situation.load().usual();
    mix = usual.times(1 / usual.total().perSecond());
    pinned = situation.pinned();
    bound = situation.goal().bound();
    builtAt = situation.now();
    current = rung(situation.parallelism());
  }

  /** Whether the job and its model are still what it was built from. */
  boolean holdsIn(Situation situation) {
    return situation.parallelism().equals(current.parallelism())
        && situation.pinned().equals(pinned)
        && builtAt.plus(KEPT).isAfter(situation.now())
        && Math.abs(new Ladder(situation).current.carries() / current.carries() - 1)
            < SAME_CAPACITY;
  }

  Rung current() {
    return current;
  }

  /** The index of the lowest rung that is meant for a rate. */
  static int indexFor(double rate) {
    return (int) Math.ceil(Math.log(Math.max(LOWEST_RATE, rate)) / Math.log(SPACING)) - 1;
  }

  Rung at(int index) {
    return rungs.computeIfAbsent(
        index, it -> rung(sizing(Math.pow(SPACING, it)).within(bound, SPACING)));
  }

  /** A rung's parallelism, with the headroom that takes no further slot. */
  Parallelism padded(Rung rung) {
    return sizing(rung.carries()).padded(rung.parallelism(), Fit.FREE_HEADROOM);
  }

  private Sizing sizing(double rate) {
    return new Sizing(model.under(mix.times(rate)), pinned);
  }

  private Rung rung(Parallelism parallelism) {
    double capacity = model.predict(mix, parallelism).capacity().perSecond();
    return new Rung(
        parallelism,
        parallelism.slots(model.graph()),
        capacity * highestUtilisation(parallelism, capacity));
  }

  /** Where no utilisation meets the objective, the job is sized to keep up with headroom. */
  private double highestUtilisation(Parallelism parallelism, double capacity) {
    if (isOnTime(parallelism, NEARLY_FULL * capacity)) {
      return 1;
    }
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      if (isOnTime(parallelism, middle * capacity)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low > 0 ? low : 1 / Sizing.HEADROOM;
  }

  private boolean isOnTime(Parallelism parallelism, double rate) {
    Prediction prediction = model.predict(mix.times(rate), parallelism);
    return prediction.delaySeconds() <= Units.seconds(bound);
  }
}
