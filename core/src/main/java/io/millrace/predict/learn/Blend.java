package io.millrace.predict.learn;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/**
 * The default learner: a weighted mean of the {@link Panel}'s members. Rows that trial panels did
 * not see set the weights, and calibrate the interval by conformal prediction: its half width is a
 * multiple of the trees' disagreement plus what is typical of it, and grows outside the data.
 */
final class Blend implements Learner {
  private static final int FOLDS = 6;
  private static final int ENOUGH_TRIALS = 500;
  private static final int MOST_TRIALS = 2_000;
  private static final int MOST_ROWS = 20_000;
  private static final int MOST_ROWS_OF_RUNS = 4_000;
  private static final int WEIGHT_STEPS = 20;

  private record Trial(Panel.Opinions opinions, double actual) {
    double error(double[] weights) {
      return Math.abs(miss(weights));
    }

    double miss(double[] weights) {
      return MathArrays.linearCombination(weights, opinions.values) - actual;
    }
  }

  @Override
  public Model train(Dataset data) {
    Inputs inputs = new Inputs(data);
    Warp warp = Warp.ofTarget(data.targets());
    List<Trial> trials = trials(data, warp);
    double[] weights = weights(trials, warp);
    double typical = typical(trials, weights);
    double multiple =
        Quantiles.covering(
            trials.stream()
                .mapToDouble(it -> it.error(weights) / scale(it.opinions, typical))
                .toArray());
    Panel panel = new Panel(data, warp);
    return features -> {
      Panel.Opinions opinions = panel.ask(features);
      double value = MathArrays.linearCombination(weights, opinions.values);
      double margin = Math.hypot(multiple * scale(opinions, typical), opinions.doubt);
      return new Estimate(
          warp.undo(value),
          warp.undo(value - margin),
          warp.undo(value + margin),
          inputs.beyond(features));
    };
  }

  private static double scale(Panel.Opinions opinions, double typical) {
    return opinions.disagreement + typical + opinions.doubt;
  }

  /** Keeps an interval from closing where the trees agree by chance. Never zero. */
  private static double typical(List<Trial> trials, double[] weights) {
    return trials.stream()
            .mapToDouble(it -> (it.error(weights) + it.opinions.disagreement) / 2)
            .average()
            .orElse(0)
        + 1e-12;
  }

  /** Rows of one run err alike, so every run is tried; of independent rows, some are enough. */
  private static List<Trial> trials(Dataset all, Warp warp) {
    boolean byRuns = all.runs().size() > 1;
    Dataset data = all.select(Draw.atMost(byRuns ? MOST_ROWS_OF_RUNS : MOST_ROWS, all.size()));
    List<Trial> trials = new ArrayList<>();
    for (Fold fold : byRuns ? Fold.byRuns(data, FOLDS) : Fold.shuffled(data, FOLDS)) {
      if (byRuns || trials.size() < ENOUGH_TRIALS) {
        Panel panel = new Panel(fold.training(), warp);
        Dataset test = fold.test();
        for (int row : Draw.atMost(MOST_TRIALS, test.size())) {
          trials.add(new Trial(panel.ask(test.row(row)), warp.apply(test.target(row))));
        }
      }
    }
    return trials;
  }

  /**
   * Ensemble selection (Caruana and others, 2004): each step gives one more share to the member
   * that lowers the error most.
   */
  private static double[] weights(List<Trial> trials, Warp warp) {
    double[] shares = new double[Panel.MEMBERS];
    for (int step = 0; step < WEIGHT_STEPS; step++) {
      int best = 0;
      double lowest = Double.POSITIVE_INFINITY;
      for (int member = 0; member < shares.length; member++) {
        shares[member]++;
        double[] weights = MathArrays.normalizeArray(shares, 1);
        shares[member]--;
        double error = trials.stream().mapToDouble(it -> warp.loss(it.miss(weights))).sum();
        if (error < lowest) {
          lowest = error;
          best = member;
        }
      }
      shares[best]++;
    }
    return MathArrays.normalizeArray(shares, 1);
  }
}
