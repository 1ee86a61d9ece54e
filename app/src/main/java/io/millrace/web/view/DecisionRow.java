package io.millrace.web.view;

import io.millrace.job.Units;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A decision, with what was predicted and what came of it.
 *
 * @param verdict null for advice, for others' changes and while the change is on trial
 */
record DecisionRow(
    double at,
    Decision.Kind kind,
    int slotsFrom,
    int slotsTo,
    String changes,
    String reason,
    @Nullable Effect predicted,
    Outcome.@Nullable Verdict verdict,
    @Nullable String outcome,
    @Nullable Effect actual) {

  record Effect(double capacity, double delaySeconds, double pauseSeconds) {
    static Effect of(Decision.Expectation it) {
      return new Effect(
          it.capacity().perSecond(), Seconds.of(it.delay()), Units.seconds(it.pause()));
    }

    static Effect of(Outcome.Measured it) {
      return new Effect(
          it.capacity().perSecond(), Units.seconds(it.delay()), Seconds.of(it.pause()));
    }
  }

  static List<DecisionRow> of(List<Decision> decisions, List<Outcome> outcomes) {
    Map<Instant, Outcome> byDecision =
        outcomes.stream()
            .collect(Collectors.toMap(Outcome::decidedAt, it -> it, (newer, older) -> newer));
    return decisions.stream()
        .map(it -> of(it, Optional.ofNullable(byDecision.get(it.at()))))
        .toList();
  }

  private static DecisionRow of(Decision decision, Optional<Outcome> outcome) {
    return new DecisionRow(
        Seconds.of(decision.at()),
        decision.kind(),
        decision.slotsFrom(),
        decision.slotsTo(),
        decision.changes(),
        decision.reason(),
        decision.expected().map(Effect::of).orElse(null),
        outcome.map(Outcome::verdict).orElse(null),
        outcome.map(Outcome::summary).orElse(null),
        outcome.flatMap(Outcome::measured).map(Effect::of).orElse(null));
  }
}
