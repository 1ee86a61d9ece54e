package io.millrace.scale.policy;

import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Bounds on utilisation and on the queue (Gulisano et al., StreamCloud, 2012; Heinze et al., 2014).
 * An operator that has left them for a round of intervals is sized back to the target:
 *
 * <pre>subtasks = present subtasks × utilisation ÷ target</pre>
 *
 * The queue's bound is a share of the objective. Above it, the bottleneck counts as fully used.
 */
final class ThresholdPolicy implements Policy {
  private static final Setting UPPER = new Setting("upper", 0.92, 0.8, 0.99);
  private static final Setting TARGET = new Setting("target", 0.7, 0.55, 0.79);
  private static final Setting LOWER = new Setting("lower", 0.45, 0.2, 0.54);
  private static final Setting QUEUE = new Setting("queue", 0.3, 0.1, 1);
  private static final Setting ROUND = new Setting("intervals", 12, 3, 60);
  static final List<Setting> SETTINGS = List.of(UPPER, TARGET, LOWER, QUEUE, ROUND);

  /**
   * A queue over its bound is acted on after this many intervals, without waiting for the round.
   */
  private static final int CONFIRMED = 3;

  private final Choice choice;
  private final BusyShares busy;
  private double queued;
  private int overflowing;

  ThresholdPolicy(Choice choice) {
    this.choice = choice;
    busy = new BusyShares(choice.value(ROUND));
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    boolean roundEnds = busy.add(situation);
    Optional<OperatorId> flooded = flooded(situation);
    Parallelism wanted = situation.parallelism();
    List<String> reasons = new ArrayList<>();
    for (List<Operator> group : situation.graph().forwardGroups()) {
      boolean overflows = group.stream().anyMatch(it -> flooded.equals(Optional.of(it.id())));
      double used = overflows ? 1 : busy.of(group);
      if (overflows || (roundEnds && (used > choice.value(UPPER) || used < choice.value(LOWER)))) {
        OperatorId id = group.get(0).id();
        int subtasks = (int) Math.max(1, Math.ceil(wanted.get(id) * used / choice.value(TARGET)));
        if (subtasks != wanted.get(id)) {
          wanted = wanted.with(group, subtasks);
          String state = overflows ? "has a growing queue" : "is " + Units.percent(used) + " busy";
          reasons.add(situation.graph().handle(id) + " " + state);
        }
      }
    }
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(new Proposal(wanted, String.join(", ", reasons)));
  }

  /** The bottleneck, while the queue is over its bound and still grows. */
  private Optional<OperatorId> flooded(Situation situation) {
    double before = queued;
    queued = Units.seconds(situation.assessment().delay().queued());
    boolean over = queued > choice.value(QUEUE) * Units.seconds(situation.goal().bound());
    overflowing = over && queued > before ? overflowing + 1 : 0;
    return situation.assessment().bottleneck().filter(id -> overflowing >= CONFIRMED);
  }
}
