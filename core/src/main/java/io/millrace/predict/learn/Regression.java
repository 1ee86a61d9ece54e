package io.millrace.predict.learn;

import java.util.function.ToDoubleFunction;

/** The mathematics of a model: a curve through standardised points that have no gaps. */
interface Regression {
  /** Fits {@code y[i]} at {@code x[i]}, for at least two points and one feature. */
  ToDoubleFunction<double[]> fit(double[][] x, double[] y);
}
