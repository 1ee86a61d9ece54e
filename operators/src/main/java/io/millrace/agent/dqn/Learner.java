package io.millrace.agent.dqn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Deep Q-learning. Each update moves the network's Q(s, a), over a random batch of remembered
 * transitions, towards
 *
 * <pre>
 *   r + discount * max Q'(s', a')
 * </pre>
 *
 * where Q' is a copy that is renewed now and then. It explores by softmax. The same seed and
 * experience give the same network.
 */
public final class Learner implements Policy {
  private static final int MEMORY = 10_000;
  private static final int BATCH = 32;
  private static final int STEPS_PER_UPDATE = 2;
  private static final int STEPS_PER_TARGET = 200;

  private final Network network;
  private final double discount;
  private final Random random;
  private final Adam optimiser;
  private final List<Transition> memory = new ArrayList<>();
  private Network target;
  private long steps;
  private double temperature = 1;

  /** Starts from a copy of a network. */
  public Learner(Network start, double discount, long seed) {
    this.network = start.copy();
    this.target = start.copy();
    this.discount = discount;
    this.random = new Random(seed);
    this.optimiser = new Adam(network.weights.length);
  }

  /** An action worth this much less than the best is taken 1/e as often. */
  public void explore(double temperature) {
    this.temperature = temperature;
  }

  @Override
  public int act(double[] observation) {
    return softmax(network.values(observation), temperature, random);
  }

  @Override
  public void learn(Transition transition) {
    if (memory.size() < MEMORY) {
      memory.add(transition);
    } else {
      memory.set((int) (steps % MEMORY), transition);
    }
    if (++steps >= BATCH && steps % STEPS_PER_UPDATE == 0) {
      update();
    }
    if (steps % STEPS_PER_TARGET == 0) {
      target = network.copy();
    }
  }

  /** A copy of the network as it is now. */
  public Network network() {
    return network.copy();
  }

  /** Draws from the softmax by adding Gumbel noise, which needs no normalising. */
  static int softmax(double[] values, double temperature, Random random) {
    int chosen = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int action = 0; action < values.length; action++) {
      double noisy =
          values[action] - temperature * StrictMath.log(-StrictMath.log(random.nextDouble()));
      if (noisy > highest) {
        highest = noisy;
        chosen = action;
      }
    }
    return chosen;
  }

  private void update() {
    double[] gradient = new double[network.weights.length];
    for (int i = 0; i < BATCH; i++) {
      Transition step = memory.get(random.nextInt(memory.size()));
      double future =
          step.after == null ? 0 : Arrays.stream(target.values(step.after)).max().orElseThrow();
      network.addGradient(step.before, step.action, step.reward + discount * future, gradient);
    }
    optimiser.descend(network.weights, gradient);
  }
}
