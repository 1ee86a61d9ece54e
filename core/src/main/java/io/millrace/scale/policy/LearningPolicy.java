package io.millrace.scale.policy;

import io.millrace.job.Units;
import io.millrace.predict.Prediction;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.util.List;
import java.util.Optional;

/**
 * Model-based reinforcement learning (Heinze et al., 2014; Cardellini et al., 2018). After each
 * period it updates a {@linkplain HeadroomValues model} of how the load moves and when the job
 * falls behind, solves it by value iteration, and takes the action with the least cost to come:
 *
 * <pre>cost of a period = spare slots ÷ needed slots + late price × late + rescale price × rescaled
 * </pre>
 *
 * States are headrooms and not sizes, so what it learns at one load holds at every other.
 */
final class LearningPolicy implements Policy {
  private static final Setting LATE = new Setting("late-price", 100, 10, 1000);
  private static final Setting HORIZON = new Setting("horizon-periods", 300, 30, 1000);
  private static final Setting PERIOD = new Setting("intervals", 3, 2, 12);
  static final List<Setting> SETTINGS = List.of(Prices.RESCALE, LATE, HORIZON, PERIOD);

  private final Choice choice;
  private final HeadroomValues values;
  private int intervals;
  private double seconds;
  private double rateBefore;
  private int headroomBefore;
  private double queuedBefore;

  LearningPolicy(Choice choice) {
    this.choice = choice;
    values = new HeadroomValues(choice.value(LATE), 1 - 1 / choice.value(HORIZON));
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    seconds += situation.assessment().interval().seconds();
    Prediction now = situation.network().predict(situation.parallelism());
    if (++intervals < choice.value(PERIOD) || !(now.utilisation() > 0)) {
      return Optional.empty();
    }
    double hidden = Growth.hiddenFactor(situation);
    int headroom = HeadroomValues.steps(1 / now.utilisation() / hidden);
    learn(situation, now.rate().perSecond(), headroom);
    double price = Prices.rescaleSeconds(situation, choice) / seconds;
    intervals = 0;
    seconds = 0;
    values.improve(price);
    int chosen = values.choose(headroom, price);
    if (chosen == headroom) {
      return Optional.empty();
    }
    double wanted = Math.pow(HeadroomValues.STEP, chosen);
    return Optional.of(
        new Proposal(
            Fit.to(
                situation.load().level().times(hidden),
                wanted,
                situation.goal().bound(),
                situation),
            "%s arrive, and %s headroom has the least expected cost"
                .formatted(now.rate(), Units.percent(wanted - 1))));
  }

  /** A period counts as late when it leaves the job further behind than a rescale can make good. */
  private void learn(Situation situation, double rate, int headroom) {
    double queued = Units.seconds(situation.assessment().delay().queued());
    if (rateBefore > 0 && Units.seconds(situation.unchangedFor()) >= seconds) {
      boolean fellBehind = queued > queuedBefore && queued > CatchUp.in(situation).tolerance() / 2;
      int rise = HeadroomValues.steps(rate) - HeadroomValues.steps(rateBefore);
      values.learn(headroomBefore, rise, fellBehind || situation.assessment().unmetDemand());
    }
    rateBefore = rate;
    headroomBefore = headroom;
    queuedBefore = queued;
  }
}
