package io.millrace.scale.guard;

import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Keeps a parallelism true to the job's graph: equal along forward edges, unchanged where it is
 * pinned or more was tried in vain, and never beyond key groups or partitions.
 */
final class Shape implements Guard {
  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    if (wanted.equals(current)) {
      return wanted;
    }
    Map<OperatorId, Integer> shaped = new HashMap<>();
    for (List<Operator> group : situation.graph().forwardGroups()) {
      boolean pinned = group.stream().anyMatch(it -> situation.pinned().contains(it.id()));
      int subtasks = subtasks(group, wanted, situation);
      group.forEach(it -> shaped.put(it.id(), pinned ? current.get(it.id()) : subtasks));
    }
    return new Parallelism(shaped);
  }

  private static int subtasks(List<Operator> group, Parallelism wanted, Situation situation) {
    int now = situation.parallelism().get(group.get(0).id());
    int subtasks = group.stream().mapToInt(it -> wanted.get(it.id())).max().orElseThrow();
    subtasks = Math.max(1, Math.min(subtasks, situation.model().usefulSubtasks(group)));
    boolean capped =
        group.stream().anyMatch(it -> situation.model().operator(it.id()).ceiling().isPresent());
    boolean gainsNothing =
        situation.network().utilisation(group, subtasks)
            >= situation.network().utilisation(group, now);
    return capped && gainsNothing ? Math.min(subtasks, now) : subtasks;
  }
}
