package io.millrace.scale.policy;

import io.millrace.scale.Sizing;
import io.millrace.scale.forecast.Forecast;
import io.millrace.scale.forecast.Forecast.Scenario;
import io.millrace.scale.forecast.Leads;
import io.millrace.scale.policy.Ladder.Rung;
import io.millrace.scale.policy.Plan.Step;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Prices the time from one rescale to the next, by following the backlog through every scenario of
 * the forecast. The leg ends at the best planned time, or earlier in a scenario whose backlog
 * forces a rescale: in time while one still fits into the objective, and late otherwise.
 */
final class Leg {
  /** A rescale that is forced at the objective's edge makes the job late for this many pauses. */
  private static final double LATE_PAUSES = 3;

  /**
   * What holds for all legs of a plan.
   *
   * @param slotsPerRate what the load needs, against which spare slots are counted
   * @param jitterRoom the headroom that the load's noise takes up
   */
  record Terms(
      Forecast forecast, CatchUp catchUp, Prices prices, double slotsPerRate, double jitterRoom) {
    double lateCost(double seconds, double rate) {
      return seconds * prices.lateSecond() * slotsPerRate * rate;
    }
  }

  private final Terms terms;
  private final double unpriced;
  private final int leads;
  private final double[] rates = new double[Leads.COUNT];
  private final double[] costFromLead = new double[Leads.COUNT + 1];

  private final Scenario[] scenarios;

  // The rung that is being priced: the scenarios in which it still holds, and sums over all.
  private final Scenario[] holding;
  private final double[] backlogs;
  private int held;
  private double cost;
  private double seconds;
  private double secondsUnpriced;

  /**
   * @param start the seconds from now at which its processing starts
   * @param unpriced its first seconds, for which the plan has no cost yet. Were the leg to end in
   *     them, the rest would cost at the leg's own rate, so that rate is solved for
   * @param costFrom the plan's cost from a second of the leg on, less that from the unpriced's end
   */
  Leg(Terms terms, double start, double unpriced, double longest, DoubleUnaryOperator costFrom) {
    this.terms = terms;
    this.unpriced = unpriced;
    scenarios = terms.forecast().scenarios().toArray(Scenario[]::new);
    holding = new Scenario[scenarios.length];
    backlogs = new double[scenarios.length];
    int lead = 0;
    for (; lead < Leads.COUNT && Leads.start(lead) < longest; lead++) {
      rates[lead] =
          Math.max(Ladder.LOWEST_RATE, terms.forecast().expected(start + Leads.middle(lead)));
      costFromLead[lead + 1] = costFrom.applyAsDouble(Leads.end(lead));
    }
    leads = lead;
  }

  double firstRate() {
    return rates[0];
  }

  /**
   * @param behind the seconds of arrivals that wait at its start
   * @param price of getting onto the rung
   */
  Step on(Rung rung, double behind, double price) {
    held = scenarios.length;
    System.arraycopy(scenarios, 0, holding, 0, held);
    Arrays.fill(backlogs, behind * rates[0]);
    cost = price * held;
    seconds = 0;
    secondsUnpriced = 0;
    double pauseLate = terms.catchUp().lateFromPause(Sizing.HEADROOM);
    double wholeRescale = terms.prices().rescale() + terms.lateCost(pauseLate, rung.carries());
    Step best = new Step(rung, Double.POSITIVE_INFINITY, 0);
    for (int lead = 0; lead < leads && held > 0; lead++) {
      follow(lead, rung);
      double total = cost + held * costFromLead[lead + 1];
      double weight = Math.max(1, secondsUnpriced);
      if (total / weight < best.overhead()) {
        best = new Step(rung, total / weight, seconds / scenarios.length);
      } else if (total - best.overhead() * weight > held * wholeRescale) {
        break; // Going on can save no more than the one rescale that ending here takes.
      }
    }
    return best;
  }

  /** Goes through one lead in each scenario that holds, and drops those that force a rescale. */
  private void follow(int lead, Rung rung) {
    CatchUp catchUp = terms.catchUp();
    double capacity = rung.carries() / terms.jitterRoom();
    double safe = catchUp.safelyBehind() * capacity;
    double edge = catchUp.slack() * capacity;
    double length = Leads.end(lead) - Leads.start(lead);
    double burstLength = Math.min(length, Forecast.PEAK_SECONDS);
    double stillUnpriced = Math.max(0, unpriced - Leads.start(lead));
    double exposure = terms.prices().exposedSecond() * rung.slots() / (edge - safe);
    double forced = terms.lateCost(LATE_PAUSES * (catchUp.lead() + catchUp.pause()), rates[lead]);
    int kept = 0;
    for (int i = 0; i < held; i++) {
      double rate = rates[lead] * holding[i].mean(lead);
      double backlog = backlogs[i];
      double after = backlog + (rate - capacity) * length;
      double least = after < 0 ? 0 : after < backlog ? after : backlog;
      double limit = least <= safe ? safe : edge;
      double burst = (rates[lead] * holding[i].peak(lead) - capacity) * burstLength;
      double lasts = burst > 0 && least + burst > limit ? length / 2 : length;
      if (rate > capacity && after > limit) {
        lasts = Math.max(0, limit - backlog) / (rate - capacity);
      }
      cost += (rung.slots() - terms.slotsPerRate() * rate) * lasts;
      if (safe > 0 && backlog > safe) {
        cost +=
            exposure
                * (backlog - safe)
                * (after < safe ? (backlog - safe) / (capacity - rate) : lasts);
      }
      seconds += lasts;
      secondsUnpriced += lasts < stillUnpriced ? lasts : stillUnpriced;
      if (lasts < length) {
        cost += costFromLead[lead] + (costFromLead[lead + 1] - costFromLead[lead]) * lasts / length;
        cost += least <= safe ? 0 : forced;
      } else {
        holding[kept] = holding[i];
        backlogs[kept++] = after < 0 ? 0 : after;
      }
    }
    held = kept;
  }
}
