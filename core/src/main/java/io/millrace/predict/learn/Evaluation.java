package io.millrace.predict.learn;

import io.millrace.predict.learn.Score.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Learners compared on rows that they did not see.
 *
 * @param tested how many of the rows were predicted
 * @param scores one for each learner, in their order, and last that of "same as last time"
 * @param influences which features matter most to the first learner
 */
public record Evaluation(
    Split split, int rows, int tested, List<Score> scores, List<Influence> influences) {
  /** The name of the rule that predicts the previous target of the same series. */
  public static final String SAME_AS_LAST_TIME = "same-as-last-time";

  private record Tested(List<Outcome> outcomes, Map<String, Double> addedErrors) {}

  /** Compares every registered learner. */
  public static Evaluation of(Dataset data, Split split) {
    return of(data, split, Learners.all());
  }

  /**
   * Compares the given learners.
   *
   * @throws IllegalArgumentException if there are too few rows or runs to split
   */
  public static Evaluation of(Dataset data, Split split, Map<String, Learner> learners) {
    List<Fold> folds = split.folds(data);
    if (folds.isEmpty()) {
      throw new IllegalArgumentException("There is too little data to split by " + split.words());
    }
    Warp warp = Warp.ofTarget(data.targets());
    List<Score> scores = new ArrayList<>();
    List<Influence> influences = new ArrayList<>();
    learners.forEach(
        (name, learner) -> {
          boolean first = scores.isEmpty();
          List<Tested> tests =
              folds.parallelStream().map(fold -> test(learner, fold, first, warp)).toList();
          scores.add(Score.of(name, tests.stream().flatMap(it -> it.outcomes.stream()).toList()));
          influences.addAll(Influence.ranked(tests.stream().map(Tested::addedErrors).toList()));
        });
    int[] tested = folds.stream().flatMapToInt(fold -> Arrays.stream(fold.testedRows())).toArray();
    scores.add(sameAsLastTime(data, tested));
    return new Evaluation(
        split, data.size(), tested.length, List.copyOf(scores), List.copyOf(influences));
  }

  /** The score of the model of that name. */
  public Score score(String model) {
    return scores.stream().filter(it -> it.model().equals(model)).findFirst().orElseThrow();
  }

  private static Tested test(Learner learner, Fold fold, boolean weighFeatures, Warp warp) {
    Model model = learner.train(fold.training());
    Dataset data = fold.data();
    return new Tested(
        Arrays.stream(fold.testedRows())
            .mapToObj(row -> new Outcome(model.predict(data.row(row)), data.target(row)))
            .toList(),
        weighFeatures ? Influence.addedErrors(model, fold, warp) : Map.of());
  }

  /** The first row of a series has no last time, and is left out. */
  private static Score sameAsLastTime(Dataset data, int[] tested) {
    Map<String, Double> latest = new HashMap<>();
    double[] previous = new double[data.size()];
    for (int row = 0; row < data.size(); row++) {
      previous[row] = latest.getOrDefault(data.series(row), Double.NaN);
      latest.put(data.series(row), data.target(row));
    }
    return Score.of(
        SAME_AS_LAST_TIME,
        Arrays.stream(tested)
            .filter(row -> !Double.isNaN(previous[row]))
            .mapToObj(row -> new Outcome(withoutInterval(previous[row]), data.target(row)))
            .toList());
  }

  private static Estimate withoutInterval(double value) {
    return new Estimate(value, Double.NaN, Double.NaN, List.of());
  }
}
