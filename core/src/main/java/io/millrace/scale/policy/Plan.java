package io.millrace.scale.policy;

import io.millrace.job.Units;
import io.millrace.scale.forecast.Forecast;
import io.millrace.scale.policy.Ladder.Rung;

/**
 * The cheapest path of configurations through a forecast, found backwards from its horizon:
 *
 * <pre>
 * cost(t) = least, over rungs, of rescale + lateness of its pause + leg from t + cost(leg's end)
 * </pre>
 *
 * Each {@link Leg} starts the forecast's scenarios afresh, because by then the load will have been
 * seen again.
 */
final class Plan {
  private static final double HORIZON = Units.seconds(Forecast.HORIZON);

  /** The seconds from now for which the cost is worked out. Between them it falls linearly. */
  private static final double[] STARTS = {0, 600, 1500, 2700, 4500, 7200, 11_400, 18_000, HORIZON};

  /** A leg may start with this share of the rate, and let a backlog carry it into a fall. */
  private static final double LOWEST_RUNG = 0.92;

  /**
   * The search upwards ends after this many rungs that were no better, or at ten times the rate.
   */
  private static final int PATIENCE = 5;

  private static final int MOST_RUNGS = 80;

  /**
   * A way to go on from now.
   *
   * @param overhead the slots that it costs beyond the load's need, until the next start
   * @param seconds how long it is expected to last
   */
  record Step(Rung rung, double overhead, double seconds) {}

  private final Leg.Terms terms;
  private final Ladder ladder;
  private final double[] costs = new double[STARTS.length];

  Plan(Leg.Terms terms, Ladder ladder) {
    this.terms = terms;
    this.ladder = ladder;
    for (int start = STARTS.length - 2; start > 0; start--) {
      double overhead = cheapest(start, 0, 0).overhead();
      costs[start] = costs[start + 1] + overhead * (STARTS[start + 1] - STARTS[start]);
    }
  }

  /** The best that a rescale now can do, to a size that carries at least a rate. */
  Step rescaling(double leastRate) {
    return cheapest(0, terms.catchUp().behind(), leastRate);
  }

  /** The best that can be done without a rescale now. */
  Step staying() {
    return leg(0, 0).on(ladder.current(), terms.catchUp().behind(), 0);
  }

  private Step cheapest(int start, double behind, double leastRate) {
    CatchUp catchUp = terms.catchUp();
    Leg leg = leg(start, catchUp.pause());
    double rate = leg.firstRate();
    int first = Ladder.indexFor(Math.max(leastRate, LOWEST_RUNG * rate));
    Step best = new Step(ladder.at(first), Double.POSITIVE_INFINITY, 0);
    int slots = 0;
    for (int index = first, worse = 0; worse < PATIENCE && index < first + MOST_RUNGS; index++) {
      Rung rung = ladder.at(index);
      if (rung.slots() > slots) {
        slots = rung.slots();
        double late = Math.min(HORIZON, catchUp.lateFromPause(behind, rung.carries() / rate));
        Step step =
            leg.on(
                rung,
                behind + catchUp.pause(),
                terms.prices().rescale() + terms.lateCost(late, rate));
        worse = step.overhead() < best.overhead() || rung.carries() < rate ? 0 : worse + 1;
        best = step.overhead() < best.overhead() ? step : best;
      }
    }
    return best;
  }

  private Leg leg(int start, double pause) {
    double next = STARTS[start + 1];
    return new Leg(
        terms,
        STARTS[start] + pause,
        next - STARTS[start],
        HORIZON - STARTS[start],
        second -> costFrom(Math.max(next, STARTS[start] + second)) - costs[start + 1]);
  }

  private double costFrom(double second) {
    for (int start = 1; start < STARTS.length - 1; start++) {
      if (second < STARTS[start + 1]) {
        double along = (second - STARTS[start]) / (STARTS[start + 1] - STARTS[start]);
        return costs[start] + along * (costs[start + 1] - costs[start]);
      }
    }
    return 0;
  }
}
