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

  public boolean isFedBy(Edge.Kind kind) {
    for (Edge input : inputs) {
      if (input.kind() == kind) {
        return true;
      }
    }
    return false;
  }
}
