package io.millrace.predict.learn;

/** A method of learning. It keeps no state, and the same data always gives the same model. */
public interface Learner {
  /** Learns from at least one row. Nothing outside {@code data} has any influence on the model. */
  Model train(Dataset data);
}
