package io.millrace.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's operators, producers before their consumers. */
public final class JobGraph {
  private final List<Operator> operators;
  private final Map<OperatorId, Operator> byId = new HashMap<>();
  private final Map<OperatorId, List<Operator>> consumers = new HashMap<>();
  private final List<List<Operator>> forwardGroups;

  /** Worked out when first asked for, which they never are for most snapshots. */
  private volatile Map<OperatorId, String> handles = Map.of();

  public JobGraph(List<Operator> operators) {
    this.operators = List.copyOf(operators);
    for (Operator operator : operators) {
      for (Edge input : operator.inputs()) {
        if (!byId.containsKey(input.from())) {
          throw new IllegalArgumentException(operator.name() + " comes before its input");
        }
        consumers.computeIfAbsent(input.from(), id -> new ArrayList<>()).add(operator);
      }
      byId.put(operator.id(), operator);
    }
    forwardGroups = groupByForwardEdges(operators);
  }

  public List<Operator> operators() {
    return operators;
  }

  public Operator operator(OperatorId id) {
    return requireNonNull(byId.get(id));
  }

  public List<Operator> consumers(OperatorId id) {
    return consumers.getOrDefault(id, List.of());
  }

  /** The operator's short name, for output and for the command line. */
  public String handle(OperatorId id) {
    if (handles.isEmpty()) {
      handles = Handles.of(operators);
    }
    return handles.getOrDefault(id, id.value());
  }

  /** Stays the same through redeployments, until an operator or an edge changes. */
  public int version() {
    return operators.stream()
        .map(
            it ->
                it.id()
                    + it.name()
                    + it.inputs().stream().map(in -> in.from() + in.kind().name()).toList())
        .toList()
        .hashCode();
  }

  /** The sets of operators that forward edges join, and that so must keep equal parallelism. */
  public List<List<Operator>> forwardGroups() {
    return forwardGroups;
  }

  /** The operators that a user means by a handle or an id, or else by a name in their chain. */
  public List<Operator> find(String text) {
    List<Operator> exact =
        operators.stream()
            .filter(it -> handle(it.id()).equalsIgnoreCase(text) || it.id().value().equals(text))
            .toList();
    return exact.isEmpty() ? operators.stream().filter(it -> isCalled(it, text)).toList() : exact;
  }

  private static boolean isCalled(Operator operator, String text) {
    String chain = operator.name();
    return Stream.concat(Stream.of(chain), Stream.of(chain.split(" -> |: ")))
        .anyMatch(text::equalsIgnoreCase);
  }

  private static List<List<Operator>> groupByForwardEdges(List<Operator> operators) {
    Map<OperatorId, OperatorId> leaders = new LinkedHashMap<>();
    for (Operator operator : operators) {
      leaders.put(operator.id(), operator.id());
      for (Edge input : operator.inputs()) {
        if (input.kind() == Edge.Kind.FORWARD) {
          OperatorId merged = requireNonNull(leaders.get(operator.id()));
          OperatorId leader = requireNonNull(leaders.get(input.from()));
          leaders.replaceAll((id, current) -> current.equals(merged) ? leader : current);
        }
      }
    }
    Map<OperatorId, List<Operator>> groups = new LinkedHashMap<>();
    for (Operator operator : operators) {
      groups.computeIfAbsent(leaders.get(operator.id()), id -> new ArrayList<>()).add(operator);
    }
    return groups.values().stream().map(List::copyOf).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobGraph graph && operators.equals(graph.operators);
  }

  @Override
  public int hashCode() {
    return operators.hashCode();
  }
}
