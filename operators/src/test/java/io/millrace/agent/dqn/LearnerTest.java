package io.millrace.agent.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LearnerTest {
  private static final int PLACES = 4;
  private static final int STOP = 0;
  private static final int WALK = 1;

  @Test
  void itLearnsTheDiscountedValueOfADistantReward() {
    Network network = walked(1, 14_000);

    for (int place = 0; place < PLACES; place++) {
      double[] expected = {0.2, Math.pow(0.9, PLACES - 1 - place)};
      assertThat(network.values(at(place))).containsExactly(expected, within(0.03));
      assertThat(network.best(at(place))).isEqualTo(WALK);
    }
  }

  @Test
  void theSeedDecidesTheNetwork() {
    assertThat(walked(1, 300).weights)
        .isEqualTo(walked(1, 300).weights)
        .isNotEqualTo(walked(2, 300).weights);
  }

  @Test
  void actionsAreDrawnInProportionToTheExponentialOfTheirValue() {
    Random random = new Random(1);
    double[] values = {0, 2 * Math.log(3)};

    double second =
        IntStream.range(0, 10_000)
            .map(i -> Learner.softmax(values, 2, random))
            .average()
            .orElseThrow();

    assertThat(second).isCloseTo(0.75, within(0.015));
  }

  @Test
  void inTheBackgroundItLearnsOnAThreadThatEndsWithIt() {
    Network start = Network.random(1, PLACES, 8, 2);
    BackgroundLearner learner = new BackgroundLearner(new Learner(start, 0.9, 1));

    for (int step = 0; step < 100; step++) {
      learner.learn(new Transition(at(0), WALK, 1, null));
    }

    await().until(() -> learner.network().values(at(0))[WALK] > start.values(at(0))[WALK]);
    assertThat(threadNames()).contains("millrace-agent");
    learner.close();
    await().until(() -> !threadNames().contains("millrace-agent"));
  }

  /** A corridor: stopping pays 0.2 at once, and walking out at the far end pays 1. */
  private static Network walked(long seed, int steps) {
    Learner learner = new Learner(Network.random(seed, PLACES, 16, 2), 0.9, seed);
    for (int step = 0, place = 0; step < steps; step++) {
      int action = learner.act(at(place));
      boolean ends = action == STOP || place == PLACES - 1;
      double reward = action == STOP ? 0.2 : ends ? 1 : 0;
      learner.learn(new Transition(at(place), action, reward, ends ? null : at(place + 1)));
      place = ends ? 0 : place + 1;
    }
    return learner.network();
  }

  private static double[] at(int place) {
    double[] observation = new double[PLACES];
    observation[place] = 1;
    return observation;
  }

  private static List<String> threadNames() {
    return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
  }
}
