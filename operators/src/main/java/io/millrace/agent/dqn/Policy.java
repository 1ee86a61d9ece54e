package io.millrace.agent.dqn;

/** Chooses actions, by their number, and may learn from what came of them. */
@FunctionalInterface
public interface Policy {
  int act(double[] observation);

  default void learn(Transition transition) {}
}
