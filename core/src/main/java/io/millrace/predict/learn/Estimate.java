package io.millrace.predict.learn;

import java.util.List;

/**
 * A predicted value with its 90% interval.
 *
 * @param beyond the features that lie outside the range seen in training
 */
public record Estimate(double value, double low, double high, List<String> beyond) {
  /** The share of true values that an interval is meant to hold. */
  public static final double COVERAGE = 0.9;

  public boolean extrapolates() {
    return !beyond.isEmpty();
  }

  public boolean covers(double actual) {
    return low <= actual && actual <= high;
  }
}
