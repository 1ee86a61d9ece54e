package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Bounds;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/** Cuts a scale-down to the largest step. The rest is proposed again once that step has held. */
final class LargestStep implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Bounds bounds = situation.goal().bounds();
    Parallelism current = situation.parallelism();
    return current.exceeds(wanted)
        ? Parallelism.of(
            situation.graph(), id -> Math.max(wanted.get(id), bounds.nextStep(current.get(id))))
        : wanted;
  }
}
