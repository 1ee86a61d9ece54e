package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/** Holds a job to its rescale budget. A scale-down must leave one rescale to grow back with. */
final class WithinBudget implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    boolean shrinks = wanted.slots(situation.graph()) < current.slots(situation.graph());
    if (wanted.equals(current) || situation.budget().rescales() >= (shrinks ? 2 : 1)) {
      return wanted;
    }
    notices.accept(
        new Notice(
            Topic.BUDGET,
            "The budget of %s a day has no room for %s. Raise --rescales-per-day to allow it."
                .formatted(
                    Units.count(situation.goal().rescalesPerDay(), "rescale"),
                    wanted.changesFrom(current, situation.graph()))));
    return current;
  }
}
