package io.millrace.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The number of subtasks of each of a job's operators. */
public record Parallelism(Map<OperatorId, Integer> operators) {
  public Parallelism {
    operators = Map.copyOf(operators);
  }

  public static Parallelism of(JobGraph graph, ToIntFunction<OperatorId> subtasks) {
    Map<OperatorId, Integer> operators = new HashMap<>();
    for (Operator operator : graph.operators()) {
      operators.put(operator.id(), subtasks.applyAsInt(operator.id()));
    }
    return new Parallelism(operators);
  }

  public int get(OperatorId id) {
    return requireNonNull(operators.get(id));
  }

  public Parallelism with(List<Operator> group, int subtasks) {
    Map<OperatorId, Integer> changed = new HashMap<>(operators);
    group.forEach(operator -> changed.put(operator.id(), subtasks));
    return new Parallelism(changed);
  }

  /** The slots of each slot-sharing group: its highest parallelism. */
  public Map<String, Integer> slotsByGroup(JobGraph graph) {
    Map<String, Integer> slots = new HashMap<>();
    for (Operator operator : graph.operators()) {
      slots.merge(operator.slotGroup(), get(operator.id()), Math::max);
    }
    return slots;
  }

  public int slots(JobGraph graph) {
    int total = 0;
    for (int slots : slotsByGroup(graph).values()) {
      total += slots;
    }
    return total;
  }

  /** Whether any operator has more subtasks here than in {@code other}. */
  public boolean exceeds(Parallelism other) {
    return operators.keySet().stream().anyMatch(id -> get(id) > other.get(id));
  }

  /** What differs from {@code before}, as in {@code lookup 2 -> 8, count 1 -> 2}. */
  public String changesFrom(Parallelism before, JobGraph graph) {
    return graph.operators().stream()
        .map(Operator::id)
        .filter(id -> get(id) != before.get(id))
        .map(id -> graph.handle(id) + " " + before.get(id) + " -> " + get(id))
        .collect(joining(", "));
  }
}
