package io.millrace.predict.learn;

import static io.millrace.predict.learn.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every learner promises. */
class LearnersTest {
  static Set<String> names() {
    return Learners.all().keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void learnsTheSameModelEveryTime(String name) {
    Dataset data = Samples.queue(60, 1);

    assertThat(Learners.named(name).train(data).predict(at(500, 5, 0.5)))
        .isEqualTo(Learners.named(name).train(data).predict(at(500, 5, 0.5)));
  }

  @ParameterizedTest
  @MethodSource("names")
  void namesTheFeaturesOnWhichItExtrapolates(String name) {
    Model model = Learners.named(name).train(Samples.queue(60, 1));

    assertThat(model.predict(at(500, 5, 0.5)).extrapolates()).isFalse();
    assertThat(model.predict(at(2000, 1, 0.5)).beyond()).containsExactly("rate", "workers");
  }

  @ParameterizedTest
  @MethodSource("names")
  void copesWithOneRowAndWithFeaturesThatAreConstantOrEmpty(String name) {
    Dataset.Builder data = Dataset.withFeatures(List.of("constant", "empty"));
    Learner learner = Learners.named(name);

    assertThat(learner.train(data.add(at(1, Double.NaN), 7).build()).predict(at(1, 2)).value())
        .isCloseTo(7, within(1e-9));
    IntStream.range(0, 20).forEach(row -> data.add(at(1, Double.NaN), 6 + row % 3));
    assertThat(learner.train(data.build()).predict(at(1, 2)).value()).isBetween(6.0, 8.0);
  }

  @Test
  void aGapIsFilledWithTheMeanOfTheTrainingData() {
    Model model = Learners.named("msl").train(Samples.of(9, x -> 3 * x));

    assertThat(model.predict(at(Double.NaN))).isEqualTo(model.predict(at(5)));
  }

  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatThrownBy(() -> Learners.named("ridge")).hasMessageContaining("msl, dkl");
  }

  @Property(tries = 15, seed = "1")
  void everyEstimateIsFiniteAndInsideItsInterval(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int rows) {
    Random random = new Random(seed);
    double[] values = {0, -3, 1, 1, 250, 1e-9, 1e12, Double.NaN};
    List<String> names = IntStream.range(0, 10).mapToObj(f -> "f" + f).toList();
    Dataset.Builder data = Dataset.withFeatures(names);
    for (int row = 0; row < rows; row++) {
      data.add(Draw.pick(values, random.ints(10, 0, 8).toArray()), values[random.nextInt(7)]);
    }
    double[] point = Draw.pick(values, random.ints(10, 0, 8).toArray());

    for (Learner learner : Learners.all().values()) {
      Estimate estimate = learner.train(data.build()).predict(point);
      assertThat(estimate.value()).isFinite().isBetween(estimate.low(), estimate.high());
    }
  }
}
