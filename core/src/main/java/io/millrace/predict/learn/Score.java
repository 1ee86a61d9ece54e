package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How well a model predicted rows that it had not seen. A figure that is not defined is NaN: R² of
 * a constant target, and the percentage errors if every actual value is zero (zeros are left out).
 *
 * @param accuracyPercent the mean of {@code 100 − 100 |estimated − actual| ÷ |actual|}
 * @param coveragePercent the share of actual values within their interval
 */
public record Score(
    String model,
    double mse,
    double rmse,
    double mae,
    double r2,
    double accuracyPercent,
    double meanErrorPercent,
    double medianErrorPercent,
    double coveragePercent) {

  /** A prediction beside what was measured. */
  public record Outcome(Estimate estimate, double actual) {
    double error() {
      return Math.abs(estimate.value() - actual);
    }
  }

  public static Score of(String model, List<Outcome> outcomes) {
    double[] errors = outcomes.stream().mapToDouble(Outcome::error).toArray();
    double[] percents =
        outcomes.stream()
            .filter(it -> it.actual != 0)
            .mapToDouble(it -> 100 * it.error() / Math.abs(it.actual))
            .toArray();
    double[] covered =
        outcomes.stream()
            .filter(it -> !Double.isNaN(it.estimate.low()))
            .mapToDouble(it -> it.estimate.covers(it.actual) ? 100 : 0)
            .toArray();
    Spread actual = Spread.of(outcomes.stream().mapToDouble(Outcome::actual).toArray());
    double mse = StatUtils.mean(Arrays.stream(errors).map(error -> error * error).toArray());
    return new Score(
        model,
        mse,
        Math.sqrt(mse),
        StatUtils.mean(errors),
        actual.varies() ? 1 - mse / Math.pow(actual.deviation(), 2) : Double.NaN,
        100 - StatUtils.mean(percents),
        StatUtils.mean(percents),
        Quantiles.median(percents),
        StatUtils.mean(covered));
  }
}
