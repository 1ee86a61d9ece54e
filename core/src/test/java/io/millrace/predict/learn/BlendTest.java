package io.millrace.predict.learn;

import static io.millrace.predict.learn.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.predict.learn.Score.Outcome;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlendTest {
  private final Learner blend = new Blend();

  @Test
  void intervalsHoldNineInTenUnseenRows() {
    Model model = blend.train(Samples.queue(600, 1));
    Dataset unseen = Samples.queue(2_000, 2);

    Score score =
        Score.of(
            "blend",
            IntStream.range(0, unseen.size())
                .mapToObj(row -> new Outcome(model.predict(unseen.row(row)), unseen.target(row)))
                .toList());

    assertThat(score.coveragePercent()).isBetween(86.0, 94.0);
    assertThat(score.meanErrorPercent()).isLessThan(3.5);
    assertThat(width(model.predict(at(900, 4, 0.5))))
        .isGreaterThan(2 * width(model.predict(at(200, 8, 0.5))));
  }

  @Test
  void followsTheTrendBeyondTheDataWithAWiderInterval() {
    Model model = blend.train(Samples.of(50, x -> 3 * x));

    Estimate far = model.predict(at(100));

    assertThat(far.value()).isCloseTo(300, withinPercentage(10));
    assertThat(far.covers(300)).isTrue();
    assertThat(width(far)).isGreaterThan(3 * width(model.predict(at(45))));
  }

  @Test
  void anotherValueOfAFeatureThatNeverVariedWidensTheInterval() {
    Dataset.Builder data = Dataset.withFeatures(List.of("rate", "cores"));
    IntStream.rangeClosed(1, 30).forEach(rate -> data.add(at(rate, 4), 3.0 * rate));
    Model model = blend.train(data.build());

    assertThat(width(model.predict(at(10, 8)))).isGreaterThan(10 * width(model.predict(at(10, 4))));
  }

  @Test
  void learnsTargetsThatAreNegativeOrZero() {
    assertThat(blend.train(Samples.of(50, x -> x - 25)).predict(at(10.5)).value())
        .isCloseTo(-14.5, within(0.5));

    Estimate idle = blend.train(Samples.of(50, x -> Math.max(0, x - 25))).predict(at(10.5));
    assertThat(idle.value()).isCloseTo(0, within(0.2));
    assertThat(idle.low()).isNotNegative();
  }

  @Test
  void intervalsIncludeHowRunsDifferFromEachOther() {
    Random random = new Random(1);
    Dataset.Builder inRuns = Dataset.withFeatures(List.of("setting"));
    Dataset.Builder independent = Dataset.withFeatures(List.of("setting"));
    for (int run = 0; run < 12; run++) {
      double level = 100 * Math.exp(0.3 * random.nextGaussian());
      for (int row = 0; row < 20; row++) {
        inRuns.add(at(run), level + random.nextDouble(), "run " + run, "");
        independent.add(at(run), level + random.nextDouble());
      }
    }

    assertThat(width(blend.train(inRuns.build()).predict(at(5))))
        .isGreaterThan(10 * width(blend.train(independent.build()).predict(at(5))));
  }

  private static double width(Estimate estimate) {
    return (estimate.high() - estimate.low()) / estimate.value();
  }
}
