package io.millrace.job;

import java.util.List;

/**
 * A job vertex: a chain of Flink operators that is scaled as one.
 *
 * @param maxParallelism also the number of key groups
 * @param transactional whether it holds output back until a checkpoint commits it
 */
public record Operator(
    OperatorId id,
    String name,
    int maxParallelism,
    String slotGroup,
    List<Edge> inputs,
    boolean transactional) {

  public Operator {
    inputs = List.copyOf(inputs);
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
