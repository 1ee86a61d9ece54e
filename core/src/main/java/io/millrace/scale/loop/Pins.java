package io.millrace.scale.loop;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The operators that Millrace leaves alone of its own accord, because their parallelism may be
 * deliberate.
 *
 * @param released those that the user has unpinned, which a redeployment does not pin again
 */
public record Pins(Map<OperatorId, Reason> pinned, Set<OperatorId> released) {
  static final Pins NONE = new Pins(Map.of(), Set.of());

  /** Why an operator is pinned. */
  public enum Reason {
    FIXED("fixed by the job"),
    SINGLE("first seen at parallelism 1"),
    PARTITIONER("fed by a custom or global edge"),
    FOREIGN("changed by someone else");

    private final String words;

    Reason(String words) {
      this.words = words;
    }
  }

  public Pins {
    pinned = Map.copyOf(pinned);
    released = Set.copyOf(released);
  }

  /** The pins of a job as it is now, given what is remembered of it. */
  static Pins of(Snapshot snapshot, Orders orders, Optional<Memory> memory) {
    Pins earlier = memory.map(Memory::pins).orElse(NONE);
    boolean known = memory.filter(it -> it.isOf(snapshot)).isPresent();
    return (known ? earlier : earlier.atFirstSight(snapshot, memory))
        .ordered(orders, snapshot.graph());
  }

  /** The pins of a deployment that is seen for the first time. */
  private Pins atFirstSight(Snapshot snapshot, Optional<Memory> memory) {
    Map<OperatorId, Reason> found = new HashMap<>();
    for (Operator operator : snapshot.graph().operators()) {
      if (!released.contains(operator.id()) && operator.maxParallelism() > 1) {
        boolean ownDoing = memory.filter(it -> it.shrankToOne(operator.id())).isPresent();
        reason(operator, snapshot)
            .filter(reason -> reason != Reason.SINGLE || !ownDoing)
            .ifPresent(reason -> found.put(operator.id(), reason));
      }
    }
    return new Pins(found, released);
  }

  /** All the operators that stay as they are under some orders. */
  public Set<OperatorId> under(Orders orders, JobGraph graph) {
    Set<OperatorId> all = new HashSet<>(ordered(orders, graph).pinned().keySet());
    all.addAll(named(orders.pin(), graph));
    return all;
  }

  /** As in {@code orders, count (first seen at parallelism 1)}. */
  String words(JobGraph graph) {
    Map<Reason, String> byReason =
        graph.operators().stream()
            .map(Operator::id)
            .filter(pinned::containsKey)
            .collect(groupingBy(pinned::get, TreeMap::new, mapping(graph::handle, joining(", "))));
    return byReason.entrySet().stream()
        .map(it -> it.getValue() + " (" + it.getKey().words + ")")
        .collect(joining("; "));
  }

  /** Applies {@code --unpin}, and lets {@code --pin} take an earlier one back. */
  Pins ordered(Orders orders, JobGraph graph) {
    Set<OperatorId> unpinned = named(orders.unpin(), graph);
    Map<OperatorId, Reason> kept = new HashMap<>(pinned);
    kept.keySet().removeAll(unpinned);
    Set<OperatorId> nowReleased = new HashSet<>(released);
    nowReleased.addAll(unpinned);
    nowReleased.removeAll(named(orders.pin(), graph));
    return new Pins(kept, nowReleased);
  }

  Pins afterForeignChange(Parallelism from, Parallelism to) {
    Map<OperatorId, Reason> more = new HashMap<>(pinned);
    to.operators().keySet().stream()
        .filter(id -> from.get(id) != to.get(id))
        .forEach(id -> more.put(id, Reason.FOREIGN));
    return new Pins(more, released);
  }

  /** The operators that the names stand for, with those that forward edges tie to them. */
  public static Set<OperatorId> named(List<String> names, JobGraph graph) {
    Set<Operator> found = new HashSet<>();
    for (String name : names) {
      found.addAll(name.equals(Orders.ALL) ? graph.operators() : graph.find(name));
    }
    return graph.forwardGroups().stream()
        .filter(group -> group.stream().anyMatch(found::contains))
        .flatMap(group -> group.stream().map(Operator::id))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Optional<Reason> reason(Operator operator, Snapshot snapshot) {
    Optional<Set<OperatorId>> fixed = snapshot.deployment().fixed();
    if (fixed.isPresent()) {
      return fixed.get().contains(operator.id()) ? Optional.of(Reason.FIXED) : Optional.empty();
    } else if (operator.isFedBy(Edge.Kind.CUSTOM) || operator.isFedBy(Edge.Kind.GLOBAL)) {
      return Optional.of(Reason.PARTITIONER);
    }
    boolean single = snapshot.operator(operator.id()).requested() == 1;
    return single ? Optional.of(Reason.SINGLE) : Optional.empty();
  }
}
