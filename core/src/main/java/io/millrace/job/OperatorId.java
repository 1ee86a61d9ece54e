package io.millrace.job;

/** The engine's identifier of an operator, which stays the same across rescales. */
public record OperatorId(String value) {
  @Override
  public String toString() {
    return value;
  }
}
