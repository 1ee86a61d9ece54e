package io.millrace.job;

import java.util.List;
import java.util.Set;

/**
 * A job vertex: a chain of Flink operators that is scaled as one.
 *
 * @param maxParallelism also the number of key groups
 */
public record Operator(
    OperatorId id,
    String name,
    int maxParallelism,
    String slotGroup,
    List<Edge> inputs,
    Set<Trait> traits) {

  /** The highest maximum parallelism that Flink allows. */
  public static final int MOST_SUBTASKS = 32_768;

  /** What the engine's description shows of an operator in the chain. */
  public enum Trait {
    /** It holds output back until a checkpoint commits it. */
    TRANSACTIONAL,
    /** Windows that wait for the watermark. */
    EVENT_TIME,
    /** Flink's own sliding windows, which keep each record or sum once for every window. */
    SLIDING_WINDOW,
    /** Flink's {@code windowAll}, which has one subtask whatever the parallelism. */
    UNKEYED_WINDOW
  }

  public Operator {
    inputs = List.copyOf(inputs);
    traits = Set.copyOf(traits);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean transactional() {
    return has(Trait.TRANSACTIONAL);
  }

  public boolean isSource() {
    return inputs.isEmpty();
  }

  /** The ways by which records come in: its inputs, or for a source the one from outside. */
  public int entrances() {
    return Math.max(1, inputs.size());
  }

  public boolean isFedBy(Edge.Kind kind) {
    for (Edge input : inputs) {
      if (input.kind() == kind) {
        return true;
      }
    }
    return false;
  }
}
