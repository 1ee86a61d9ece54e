package io.millrace.predict.learn;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The scale on which a quantity is learned. Latencies, rates and sizes act by their ratios, so the
 * scale is logarithmic; below the knee it goes on as a straight line, which gives zero a place.
 * Quantities that can be negative stay as they are.
 */
record Warp(boolean logarithmic, double knee) {
  private static final double KNEE_PERCENTILE = 5;
  private static final int TELLING_VALUES = 20_000;

  static Warp ofFeature(double[] values) {
    double[] positive =
        Arrays.stream(values).filter(value -> value > 0).limit(TELLING_VALUES).toArray();
    return positive.length == 0 || StatUtils.min(values) < 0
        ? new Warp(false, 0)
        : new Warp(true, StatUtils.percentile(positive, KNEE_PERCENTILE));
  }

  /** A target that is always positive needs no knee, and is then never predicted to be zero. */
  static Warp ofTarget(double[] values) {
    return StatUtils.min(values) > 0 ? new Warp(true, 0) : ofFeature(values);
  }

  double apply(double value) {
    if (!logarithmic) {
      return value;
    }
    return value < knee ? Math.log(knee) + value / knee - 1 : Math.log(value);
  }

  /** What a miss on this scale costs: the relative error if that is defined, else its size. */
  double loss(double miss) {
    return Math.abs(logarithmic && knee == 0 ? Math.expm1(miss) : miss);
  }

  double undo(double warped) {
    if (!logarithmic) {
      return warped;
    }
    double value = Math.min(Math.exp(warped), Double.MAX_VALUE);
    return value < knee ? Math.max(0, knee * (warped - Math.log(knee) + 1)) : value;
  }
}
