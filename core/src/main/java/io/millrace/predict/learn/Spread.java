package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.apache.commons.math3.stat.StatUtils;

/** Where some values lie. With no values, everything but the deviation is NaN. */
record Spread(double min, double max, double mean, double deviation) {
  static Spread of(double[] values) {
    if (values.length == 0) {
      return new Spread(Double.NaN, Double.NaN, Double.NaN, 0);
    }
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    double variance = StatUtils.populationVariance(values, all.getAverage());
    return new Spread(all.getMin(), all.getMax(), all.getAverage(), Math.sqrt(variance));
  }

  boolean varies() {
    return max > min && deviation > 0;
  }

  double standardise(double value) {
    return varies() ? (value - mean) / deviation : 0;
  }

  double[] standardise(double[] values) {
    return Arrays.stream(values).map(this::standardise).toArray();
  }

  double restore(double standard) {
    return mean + standard * deviation;
  }
}
