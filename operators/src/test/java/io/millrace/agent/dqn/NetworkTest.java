package io.millrace.agent.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NetworkTest {
  private static final double NUDGE = 1e-6;

  @Property(tries = 40, seed = "1")
  void theGradientIsThatOfTheHuberLoss(@ForAll long seed) {
    Random random = new Random(seed);
    Network network = Network.random(seed, 4, 6, 5, 3);
    Arrays.setAll(network.weights, i -> random.nextGaussian() / 2);
    double[] observation = random.doubles(4, -1, 1).toArray();
    int action = random.nextInt(3);
    double target = network.values(observation)[action] + 2 * random.nextGaussian();
    double[] gradient = new double[network.weights.length];

    network.addGradient(observation, action, target, gradient);

    for (int i = 0; i < gradient.length; i++) {
      network.weights[i] += NUDGE;
      double above = huber(network.values(observation)[action] - target);
      network.weights[i] -= 2 * NUDGE;
      double below = huber(network.values(observation)[action] - target);
      network.weights[i] += NUDGE;
      assertThat(gradient[i]).isCloseTo((above - below) / (2 * NUDGE), within(1e-6));
    }
  }

  @Example
  void adamMovesByItsRateWhateverTheSizeOfASteadyGradient() {
    double[] weights = {0, 0};
    Adam adam = new Adam(2);

    for (int step = 0; step < 3; step++) {
      adam.descend(weights, new double[] {1000, -0.1});
    }

    assertThat(weights).containsExactly(new double[] {-3 * Adam.RATE, 3 * Adam.RATE}, within(1e-8));
  }

  private static double huber(double error) {
    return Math.abs(error) <= 1 ? error * error / 2 : Math.abs(error) - 0.5;
  }
}
