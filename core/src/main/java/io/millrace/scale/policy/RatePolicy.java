package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * True processing rates, carried through the graph (Kalavri et al., DS2, 2018). What a subtask does
 * in a busy second is its true rate, and all operators are sized in one step:
 *
 * <pre>subtasks = headroom × source rate × selectivities on the way ÷ true rate</pre>
 *
 * It knows nothing of delay. A change must be called for over an activation time, and a scale-down
 * must save a least share of the slots.
 */
final class RatePolicy implements Policy {
  private static final Setting HEADROOM = new Setting("headroom", 1.25, 1.05, 1.6);
  private static final Setting SAVING = new Setting("least-saving", 0.25, 0.05, 0.5);
  private static final Setting ACTIVATION = new Setting("down-intervals", 120, 12, 720);
  static final List<Setting> SETTINGS = List.of(HEADROOM, SAVING, ACTIVATION);

  private static final int UP_INTERVALS = 3;

  /** A scale-down is looked for this often in an activation time. */
  private static final int LOOKS = 10;

  private final Choice choice;
  private int overloaded;
  private int unlooked;

  RatePolicy(Choice choice) {
    this.choice = choice;
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    boolean hidden = situation.assessment().unmetDemand();
    overloaded = hidden || situation.overloadedLately() ? overloaded + 1 : 0;
    if (overloaded >= UP_INTERVALS) {
      return Optional.of(
              sizedFor(situation.load().level().times(Growth.hiddenFactor(situation)), situation))
          .filter(it -> it.parallelism().exceeds(situation.parallelism()));
    }
    Duration activation =
        Units.duration(choice.value(ACTIVATION) * situation.assessment().interval().seconds());
    if (++unlooked < choice.value(ACTIVATION) / LOOKS
        || situation.unchangedFor().compareTo(activation) < 0) {
      return Optional.empty();
    }
    unlooked = 0;
    double most = (1 - choice.value(SAVING)) * situation.parallelism().slots(situation.graph());
    return Optional.of(sizedFor(situation.load().peak(activation), situation))
        .filter(it -> it.parallelism().slots(situation.graph()) <= most);
  }

  private Proposal sizedFor(Demand demand, Situation situation) {
    Parallelism sized =
        new Sizing(situation.model().under(demand), situation.pinned())
            .withHeadroom(choice.value(HEADROOM));
    return new Proposal(sized, "the operators' true rates call for this at " + demand.total());
  }
}
