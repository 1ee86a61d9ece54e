package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One regression on the raw target, as the published models are used. The interval has the same
 * width everywhere, and holds 90% of the training rows.
 */
record PlainLearner(Regression regression) implements Learner {
  private static final int MOST_RESIDUALS = 500;

  @Override
  public Model train(Dataset data) {
    Inputs inputs = new Inputs(data);
    Spread target = Spread.of(data.targets());
    double[][] x = inputs.standardise(data);
    double[] y = Arrays.stream(data.targets()).map(target::standardise).toArray();
    ToDoubleFunction<double[]> curve =
        x[0].length > 0 && target.varies() ? regression.fit(x, y) : point -> 0;
    double[] errors =
        Arrays.stream(Draw.atMost(MOST_RESIDUALS, y.length))
            .mapToDouble(row -> Math.abs(y[row] - curve.applyAsDouble(x[row])))
            .toArray();
    double margin = target.deviation() * StatUtils.percentile(errors, 100 * Estimate.COVERAGE);
    return features -> {
      double value = target.restore(curve.applyAsDouble(inputs.standardise(features)));
      return new Estimate(value, value - margin, value + margin, inputs.beyond(features));
    };
  }
}
