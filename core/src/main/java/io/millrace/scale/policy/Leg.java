package io.millrace.scale.policy;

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

  // Sums over the scenarios, by lead, for the rung that is being priced.
  private final double[] spent = new double[Leads.COUNT];
  private final double[] lasted = new double[Leads.COUNT];
  private final double[] lastedUnpriced = new double[Leads.COUNT];
  private final int[] survivors = new int[Leads.COUNT];

  /**
   * @param start the seconds from now at which its processing starts
   * @param unpriced its first seconds, for which the plan has no cost yet. Were the leg to end in
   *     them, the rest would cost at the leg's own rate, so that rate is solved for
   * @param costFrom the plan's cost from a second of the leg on, less that from the unpriced's end
   */
  Leg(Terms terms, double start, double unpriced, double longest, DoubleUnaryOperator costFrom) {
    this.terms = terms;
    this.unpriced = unpriced;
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
    Arrays.fill(spent, 0);
    Arrays.fill(lasted, 0);
    Arrays.fill(lastedUnpriced, 0);
    Arrays.fill(survivors, 0);
    for (Scenario scenario : terms.forecast().scenarios()) {
      follow(scenario, rung, behind * rates[0]);
    }
    int count = terms.forecast().scenarios().size();
    double cost = price * count;
    double seconds = 0;
    double secondsUnpriced = 0;
    Step best = new Step(rung, Double.POSITIVE_INFINITY, 0);
    for (int lead = 0; lead < leads; lead++) {
      cost += spent[lead];
      seconds += lasted[lead];
      secondsUnpriced += lastedUnpriced[lead];
      double overhead =
          (cost + survivors[lead] * costFromLead[lead + 1]) / Math.max(1, secondsUnpriced);
      best = overhead < best.overhead() ? new Step(rung, overhead, seconds / count) : best;
    }
    return best;
  }

  private void follow(Scenario scenario, Rung rung, double firstBacklog) {
    CatchUp catchUp = terms.catchUp();
    double capacity = rung.carries() / terms.jitterRoom();
    double safe = catchUp.safelyBehind() * capacity;
    double edge = catchUp.slack() * capacity;
    double backlog = firstBacklog;
    for (int lead = 0; lead < leads; lead++) {
      double rate = rates[lead] * scenario.mean(lead);
      double length = Leads.end(lead) - Leads.start(lead);
      double after = Math.max(0, backlog + (rate - capacity) * length);
      double least = Math.min(backlog, after);
      double limit = least <= safe ? safe : edge;
      double burst =
          (rates[lead] * scenario.peak(lead) - capacity) * Math.min(length, Forecast.PEAK_SECONDS);
      double held = burst > 0 && least + burst > limit ? length / 2 : length;
      if (rate > capacity && after > limit) {
        held = Math.max(0, limit - backlog) / (rate - capacity);
      }
      spent[lead] += (rung.slots() - terms.slotsPerRate() * rate) * held;
      if (safe > 0 && backlog > safe) {
        double exposed =
            rate < capacity ? Math.min(held, (backlog - safe) / (capacity - rate)) : held;
        spent[lead] +=
            terms.prices().exposedSecond()
                * rung.slots()
                * exposed
                * (backlog - safe)
                / (edge - safe);
      }
      lasted[lead] += held;
      lastedUnpriced[lead] += Math.max(0, Math.min(held, unpriced - Leads.start(lead)));
      if (held < length) {
        double late = least <= safe ? 0 : LATE_PAUSES * (catchUp.lead() + catchUp.pause());
        spent[lead] += terms.lateCost(late, rates[lead]);
        spent[lead] +=
            costFromLead[lead] + (costFromLead[lead + 1] - costFromLead[lead]) * held / length;
        return;
      }
      survivors[lead]++;
      backlog = after;
    }
  }
}
