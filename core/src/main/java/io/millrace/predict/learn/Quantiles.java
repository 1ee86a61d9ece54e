package io.millrace.predict.learn;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** Order statistics of errors. */
final class Quantiles {
  private Quantiles() {}

  /** NaN if there are no values. */
  static double median(double[] values) {
    return StatUtils.percentile(values, 50);
  }

  /**
   * The bound that the next error stays within nine times in ten: the error of rank {@code ⌈0.9 (n
   * + 1)⌉}, as in conformal prediction. Fewer than nine errors have no such rank, so their largest
   * is stretched by how many are missing.
   */
  static double covering(double[] errors) {
    int count = errors.length;
    if (count == 0) {
      return 0;
    }
    double[] sorted = errors.clone();
    Arrays.sort(sorted);
    int rank = (int) Math.ceil(Estimate.COVERAGE * (count + 1));
    double needed = Estimate.COVERAGE / (1 - Estimate.COVERAGE);
    return rank <= count ? sorted[rank - 1] : sorted[count - 1] * Math.sqrt(needed / count);
  }
}
