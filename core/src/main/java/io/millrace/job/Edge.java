package io.millrace.job;

/** An input of an operator: where its records come from, and how they are spread over subtasks. */
public record Edge(OperatorId from, Kind kind) {
  /** How a record finds its subtask. */
  public enum Kind {
    FORWARD,
    RESCALE,
    REBALANCE,
    HASH,
    BROADCAST,
    GLOBAL,
    CUSTOM
  }
}
