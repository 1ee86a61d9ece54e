package io.millrace.predict.learn;

/** What a {@link Learner} has learned. Immutable. */
public interface Model {
  /**
   * Predicts the target.
   *
   * @param features in the order of the training data's features; NaN is a gap
   */
  Estimate predict(double[] features);
}
