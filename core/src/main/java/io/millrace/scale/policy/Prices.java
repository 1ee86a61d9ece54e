package io.millrace.scale.policy;

import io.millrace.job.Units;
import io.millrace.scale.Situation;

/**
 * What a plan pays for besides slots. A budget that runs low makes rescales dearer, and one that
 * piles up makes them cheaper, until they are made at the rate that it allows:
 *
 * <pre>rescale = price × usual slots × (a day ÷ rescales a day) × (a day's budget ÷ balance)²</pre>
 *
 * @param rescale in slot-seconds
 * @param lateSecond in seconds of all the slots that the load needs
 * @param exposedSecond the same for a second in which the job is at the objective's edge, so that
 *     any rescale would make it late
 */
record Prices(double rescale, double lateSecond, double exposedSecond) {
  static final Setting RESCALE = new Setting("rescale-price", 0.06, 0.01, 0.5);
  static final Setting LATE = new Setting("late-price", 50, 5, 500);
  static final Setting RISK = new Setting("risk-price", 1.5, 0.2, 10);

  /** The guards keep the budget's last rescales for growth. */
  private static final double RESERVE = 2;

  private static final double MOST_SCARCITY = 20;

  /** However rich the budget, a rescale costs the slots of this many pauses or intervals. */
  private static final double LEAST_PAUSES = 2;

  static Prices in(Situation situation, Choice choice, double usualSlots) {
    return new Prices(
        usualSlots * rescaleSeconds(situation, choice), choice.value(LATE), choice.value(RISK));
  }

  /** The price of a rescale, as seconds of the job's usual slots. */
  static double rescaleSeconds(Situation situation, Choice choice) {
    double perDay = Math.max(1, situation.goal().rescalesPerDay());
    double balance = Math.max(perDay / MOST_SCARCITY, situation.budget().rescales() - RESERVE);
    double pause =
        Math.max(
            Units.seconds(situation.model().pause()), situation.assessment().interval().seconds());
    return Math.max(
        LEAST_PAUSES * pause, choice.value(RESCALE) * 86_400 * perDay / (balance * balance));
  }
}
