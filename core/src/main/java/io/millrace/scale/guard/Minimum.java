package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Bounds;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/** Scales no operator down below the minimum parallelism. One that is below it is not raised. */
final class Minimum implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Bounds bounds = situation.goal().bounds();
    Parallelism current = situation.parallelism();
    if (!current.exceeds(wanted)) {
      return wanted;
    }
    Parallelism allowed =
        Parallelism.of(
            situation.graph(), id -> Math.max(wanted.get(id), bounds.floor(current.get(id))));
    if (!allowed.equals(wanted)) {
      notices.accept(
          new Notice(
              Topic.MINIMUM,
              "The minimum parallelism of %d holds back %s."
                  .formatted(
                      bounds.minParallelism(), wanted.changesFrom(allowed, situation.graph()))));
    }
    return allowed;
  }
}
