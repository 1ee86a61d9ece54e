package io.millrace.agent.dqn;

import org.jspecify.annotations.Nullable;

/** One step of experience. Its arrays are never changed. */
public final class Transition {
  final double[] before;
  final int action;
  final double reward;
  final double @Nullable [] after;

  /** There is no observation after the step that ends an episode. */
  public Transition(double[] before, int action, double reward, double @Nullable [] after) {
    this.before = before;
    this.action = action;
    this.reward = reward;
    this.after = after;
  }
}
