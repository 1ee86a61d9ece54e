package io.millrace.scale.policy;

import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Each operator climbs on its own, with no model: a step up while it is congested, and a probing
 * step down while it is not, unless that size has failed at about this load (Schneider et al.,
 * 2009; Gedik et al., 2014). The operators' requests draw on the budget as on a token bucket: the
 * emptier it is, the more urgent a request has to be (Cardellini et al., 2018).
 */
final class HillClimbPolicy implements Policy {
  private static final Setting STEP = new Setting("step", 0.25, 0.1, 0.6);
  private static final Setting SENSITIVITY = new Setting("sensitivity", 0.15, 0.03, 0.4);
  private static final Setting ROUND = new Setting("intervals", 4, 2, 20);
  private static final Setting CALM = new Setting("calm-rounds", 20, 4, 100);
  static final List<Setting> SETTINGS = List.of(STEP, SENSITIVITY, ROUND, CALM);

  private static final double CONGESTED = 0.97;

  /** The budget's last rescales go to congested operators alone. */
  private static final double RESERVE = 4;

  /** An urgency of 1 is congestion. That of a step down is the operator's idle share. */
  private record Request(int subtasks, double urgency, String reason) {}

  private final Choice choice;
  private final BusyShares busy;
  private final Map<OperatorId, Climber> climbers = new HashMap<>();

  HillClimbPolicy(Choice choice) {
    this.choice = choice;
    busy = new BusyShares(choice.value(ROUND));
  }

  @Override
  public Optional<Proposal> propose(Situation situation) {
    if (!busy.add(situation)) {
      return Optional.empty();
    }
    double perDay = Math.max(1, situation.goal().rescalesPerDay());
    double bar = Math.min(1, 1 - (situation.budget().rescales() - RESERVE) / perDay);
    Parallelism wanted = situation.parallelism();
    List<String> reasons = new ArrayList<>();
    for (List<Operator> group : situation.graph().forwardGroups()) {
      OperatorId id = group.get(0).id();
      double throughput = situation.assessment().interval().of(id).in();
      Optional<Request> granted =
          climbers
              .computeIfAbsent(id, it -> new Climber())
              .request(wanted.get(id), busy.of(group), throughput)
              .filter(request -> request.urgency() >= bar);
      if (granted.isPresent()) {
        wanted = wanted.with(group, granted.get().subtasks());
        reasons.add(situation.graph().handle(id) + " " + granted.get().reason());
      }
    }
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(new Proposal(wanted, String.join(", ", reasons)));
  }

  private final class Climber {
    /** The throughput at which each size was last congested. */
    private final Map<Integer, Double> failures = new HashMap<>();

    private int subtasks;
    private int calmRounds;
    private int stepsUp;

    Optional<Request> request(int now, double used, double throughput) {
      if (now != subtasks) {
        stepsUp = now > subtasks && subtasks > 0 ? stepsUp + 1 : 0;
        subtasks = now;
        calmRounds = 0;
      }
      if (used >= CONGESTED) {
        failures.put(now, throughput);
        calmRounds = 0;
        // Each step in a row that was not enough makes the next one longer.
        int more = (int) Math.ceil(now * (1 + choice.value(STEP) * (1 + stepsUp)));
        return Optional.of(new Request(more, 1, "is congested"));
      }
      stepsUp = 0;
      int fewer = (int) Math.max(1, Math.floor(now / (1 + choice.value(STEP))));
      if (++calmRounds < choice.value(CALM) || fewer == now || hasFailed(fewer, throughput)) {
        return Optional.empty();
      }
      return Optional.of(
          new Request(fewer, 1 - used, "probes down from " + Units.percent(used) + " busy"));
    }

    /** Whether this size or a larger one was congested at no more than about this throughput. */
    private boolean hasFailed(int size, double throughput) {
      return failures.entrySet().stream()
          .anyMatch(
              it ->
                  it.getKey() >= size
                      && throughput > it.getValue() * (1 - choice.value(SENSITIVITY)));
    }
  }
}
