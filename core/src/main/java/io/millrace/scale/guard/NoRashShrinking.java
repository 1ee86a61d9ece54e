package io.millrace.scale.guard;

import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Takes no subtask away while a backlog is worked off, from an operator whose cost or demand is
 * unknown, or in a way that failed within the last day.
 */
final class NoRashShrinking implements Guard {
  /** The share of the objective that may be queued before it counts as a backlog. */
  private static final double BACKLOG = 0.5;

  private static final Duration REMEMBERED = Duration.ofDays(1);
  private static final double LOWER_RATE = 0.85;

  private final Supplier<Optional<FailedShrink>> failedShrink;

  NoRashShrinking(Supplier<Optional<FailedShrink>> failedShrink) {
    this.failedShrink = failedShrink;
  }

  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    if (!current.exceeds(wanted)) {
      return wanted;
    }
    Optional<Notice> objection = backlog(situation).or(() -> failedBefore(wanted, situation));
    objection.ifPresent(notices);

    Parallelism allowed = wanted;
    for (List<Operator> group : situation.graph().forwardGroups()) {
      int now = current.get(group.get(0).id());
      boolean known = group.stream().allMatch(it -> situation.network().isSettled(it.id()));
      if (wanted.get(group.get(0).id()) < now && (objection.isPresent() || !known)) {
        allowed = allowed.with(group, now);
      }
    }
    return allowed;
  }

  private static Optional<Notice> backlog(Situation situation) {
    Assessment assessment = situation.assessment();
    double queued = Units.seconds(assessment.delay().queued());
    if (!assessment.unmetDemand() && queued <= BACKLOG * Units.seconds(situation.goal().bound())) {
      return Optional.empty();
    }
    return Optional.of(
        new Notice(Topic.CATCHING_UP, "The job keeps its slots until it has caught up."));
  }

  private Optional<Notice> failedBefore(Parallelism wanted, Situation situation) {
    double rate = situation.load().level().total().perSecond();
    return failedShrink
        .get()
        .filter(failed -> failed.at().plus(REMEMBERED).isAfter(situation.now()))
        .filter(failed -> wanted.slots(situation.graph()) <= failed.slots())
        .filter(failed -> rate > LOWER_RATE * failed.rate().perSecond())
        .map(
            failed ->
                new Notice(
                    Topic.FAILED_BEFORE,
                    "The job keeps its slots: on %s it could not carry %s."
                        .formatted(Units.count(failed.slots(), "slot"), failed.rate())));
  }
}
