package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/**
 * Drops a scale-down that frees no TaskManager. It comes before the slot limit, whose cuts are
 * orders, and before the largest step, so that small steps can add up to a machine.
 */
final class WholeTaskManagers implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    int each = situation.snapshot().cluster().slotsFreedTogether();
    int from = current.slots(situation.graph());
    int to = wanted.slots(situation.graph());
    int freeing = (from - 1) / each * each;
    if (to >= from || to <= freeing || Worthwhile.gains(wanted, situation)) {
      return wanted;
    }
    notices.accept(
        new Notice(
            Topic.FREES_NO_MACHINE,
            "%s would do, but with %d to a TaskManager that frees none, so the job keeps its %d."
                .formatted(Units.count(to, "slot"), each, from)));
    return current;
  }
}
