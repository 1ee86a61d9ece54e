package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Lets nothing change in a quiet period. */
final class Quiet implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    Optional<Instant> end = situation.goal().quietUntil(situation.now());
    if (wanted.equals(current) || end.isEmpty()) {
      return wanted;
    }
    notices.accept(
        new Notice(
            Topic.QUIET,
            "The quiet period holds back %s until %s."
                .formatted(wanted.changesFrom(current, situation.graph()), end.get())));
    return current;
  }
}
