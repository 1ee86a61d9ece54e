package io.millrace.predict.learn;

import static io.millrace.predict.learn.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.millrace.predict.learn.Score.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  private static final Map<String, Learner> RIDGE = Map.of("msl", Learners.named("msl"));

  @Test
  void scoresFollowTheirFormulas() {
    Score score = Score.of("any", List.of(outcome(11, 10), outcome(16, 20), outcome(57, 30)));

    assertThat(score.mse()).isCloseTo((1 + 16 + 729) / 3.0, within(1e-9));
    assertThat(score.rmse()).isCloseTo(Math.sqrt(746 / 3.0), within(1e-9));
    assertThat(score.mae()).isCloseTo(32 / 3.0, within(1e-9));
    assertThat(score.r2()).isCloseTo(1 - 746 / 200.0, within(1e-9));
    assertThat(score.meanErrorPercent()).isCloseTo(40, within(1e-9));
    assertThat(score.medianErrorPercent()).isCloseTo(20, within(1e-9));
    assertThat(score.accuracyPercent()).isCloseTo(60, within(1e-9));
    assertThat(score.coveragePercent()).isCloseTo(200 / 3.0, within(1e-9));
  }

  @Test
  void percentageErrorsLeaveOutActualZeros() {
    assertThat(Score.of("any", List.of(outcome(1, 0), outcome(11, 10))).meanErrorPercent())
        .isCloseTo(10, within(1e-9));
  }

  @Property(tries = 30, seed = "1")
  void foldsTestEachRowOnceAndNeverLearnFromIt(@ForAll @IntRange(min = 2, max = 60) int rows) {
    Dataset data = Samples.of(rows, x -> x);

    List<Fold> folds = Split.FOLDS.folds(data);

    assertThat(
            folds.stream()
                .flatMapToDouble(fold -> Arrays.stream(fold.test().targets()))
                .sorted()
                .toArray())
        .isEqualTo(data.targets());
    assertThat(folds)
        .allSatisfy(
            fold -> assertThat(fold.training().targets()).doesNotContain(fold.test().targets()));
  }

  @Property(tries = 30, seed = "1")
  void aSplitByTimeLearnsOnlyFromThePast(@ForAll @IntRange(min = 2, max = 60) int rows) {
    assertThat(Split.TIME.folds(Samples.of(rows, x -> x)))
        .isNotEmpty()
        .allMatch(fold -> Spread.of(fold.training().targets()).max() < fold.test().target(0));
  }

  @Test
  void aSplitByRunsKeepsEachRunWhole() {
    Dataset.Builder data = Dataset.withFeatures(List.of("x"));
    IntStream.range(0, 100).forEach(row -> data.add(at(row), row, "run " + row % 13, ""));

    assertThat(Split.RUNS.folds(data.build()))
        .hasSize(10)
        .allSatisfy(
            fold ->
                assertThat(fold.training().runs()).doesNotContainAnyElementsOf(fold.test().runs()));
  }

  @Test
  void oneRunCannotBeSplitByRuns() {
    assertThatThrownBy(() -> Evaluation.of(Samples.of(20, x -> x), Split.RUNS, RIDGE))
        .hasMessageContaining("whole runs");
  }

  @Test
  void sameAsLastTimeRepeatsThePreviousTargetOfTheSameSeries() {
    Dataset.Builder data = Dataset.withFeatures(List.of("x"));
    for (int step = 0; step < 20; step++) {
      data.add(at(step), step, "run", "source").add(at(step), 1000 + step, "run", "sink");
    }

    Evaluation evaluation = Evaluation.of(data.build(), Split.TIME, RIDGE);

    assertThat(evaluation.tested()).isEqualTo(20);
    assertThat(evaluation.score(Evaluation.SAME_AS_LAST_TIME).mae()).isEqualTo(1);
  }

  @Test
  void theFeaturesThatMakeTheTargetMatterMost() {
    Evaluation evaluation = Evaluation.of(Samples.queue(80, 1), Split.FOLDS);

    assertThat(evaluation.scores()).hasSize(12);
    assertThat(evaluation.influences()).map(Influence::feature).startsWith("rate", "workers");
    assertThat(evaluation.influences().stream().limit(2).mapToDouble(Influence::sharePercent).sum())
        .isGreaterThan(95);
  }

  private static Outcome outcome(double predicted, double actual) {
    return new Outcome(new Estimate(predicted, predicted - 5, predicted + 5, List.of()), actual);
  }
}
