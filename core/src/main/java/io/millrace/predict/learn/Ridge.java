package io.millrace.predict.learn;

import java.util.function.ToDoubleFunction;
import org.ejml.simple.SimpleMatrix;

/**
 * Ridge regression, the model MSL: {@code w = (XᵀX + λI)⁻¹ Xᵀy}. The points are centred, so there
 * is no intercept.
 */
record Ridge(double penalty) implements Regression {
  @Override
  public ToDoubleFunction<double[]> fit(double[][] x, double[] y) {
    SimpleMatrix points = new SimpleMatrix(x);
    SimpleMatrix transposed = points.transpose();
    double[] weights =
        transposed
            .mult(points)
            .plus(penalty, SimpleMatrix.identity(points.getNumCols()))
            .solve(transposed.mult(new SimpleMatrix(y)))
            .getDDRM()
            .getData();
    return point -> {
      double sum = 0;
      for (int f = 0; f < weights.length; f++) {
        sum += weights[f] * point[f];
      }
      return sum;
    };
  }
}
