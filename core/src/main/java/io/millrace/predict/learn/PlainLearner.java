package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * One regression on the raw target, as the published models are used. The interval has the same
 * width everywhere, and holds 90% of the rows that a trial fit did not see.
 *
 * @param mostRows bounds the cost: of more rows, a random sample is used
 */
record PlainLearner(Regression regression, int mostRows) implements Learner {
  private static final int MOST_HELD_OUT = 500;

  @Override
  public Model train(Dataset data) {
    Inputs inputs = new Inputs(data);
    int[] order = Draw.shuffled(data.size());
    int kept = data.size() - Math.min(MOST_HELD_OUT, (data.size() + 3) / 5);
    ToDoubleFunction<double[]> trial = fit(inputs, data, order, kept);
    ToDoubleFunction<double[]> curve =
        kept >= mostRows ? trial : fit(inputs, data, order, data.size());
    double margin =
        Quantiles.covering(
            Arrays.stream(order, kept, data.size())
                .mapToDouble(row -> Math.abs(data.target(row) - trial.applyAsDouble(data.row(row))))
                .toArray());
    return features -> {
      double value = curve.applyAsDouble(features);
      return new Estimate(value, value - margin, value + margin, inputs.beyond(features));
    };
  }

  private ToDoubleFunction<double[]> fit(Inputs inputs, Dataset data, int[] order, int rows) {
    Dataset sample = data.select(Arrays.copyOf(order, Math.min(rows, mostRows)));
    Spread target = Spread.of(sample.targets());
    double[][] x = inputs.standardise(sample);
    if (!target.varies()) {
      return features -> target.mean();
    }
    ToDoubleFunction<double[]> curve = regression.fit(x, target.standardise(sample.targets()));
    return features -> target.restore(curve.applyAsDouble(inputs.standardise(features)));
  }
}
