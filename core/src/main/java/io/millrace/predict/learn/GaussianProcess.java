package io.millrace.predict.learn;

import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Gaussian process regression: {@code f(x) = k(x, X) K⁻¹ y}. The kernel is tuned by climbing the
 * marginal likelihood of small random batches, so only the final solve is cubic in the rows.
 */
final class GaussianProcess {
  private static final int BATCH = 64;
  private static final int STEPS = 50;
  private static final double FIRST_STEP = 0.3;
  private static final double PRIOR_VARIANCE = 3;

  private GaussianProcess() {}

  static ToDoubleFunction<double[]> fit(double[][] x, double[] y) {
    return posterior(tuned(x, y), x, y);
  }

  static ToDoubleFunction<double[]> posterior(Covariance kernel, double[][] x, double[] y) {
    DMatrixRMaj weights = new DMatrixRMaj(y.length, 1);
    if (!CommonOps_DDRM.solveSPD(kernel.among(x), new DMatrixRMaj(y), weights)) {
      throw new IllegalStateException("The covariance matrix is not positive definite");
    }
    return point -> {
      double sum = 0;
      for (int row = 0; row < x.length; row++) {
        sum += weights.get(row) * kernel.between(point, x[row]);
      }
      return sum;
    };
  }

  /** RMSProp, with a step that falls to nothing. */
  private static Covariance tuned(double[][] x, double[] y) {
    SplittableRandom random = new SplittableRandom(Draw.SEED);
    double[] prior = Covariance.prior(x[0].length);
    double[] logs = prior.clone();
    double[] squares = new double[logs.length];
    for (int step = 0; step < STEPS; step++) {
      int[] batch = Draw.atMost(BATCH, y.length, random);
      double[] gradient = new Covariance(logs).gradient(Draw.pick(x, batch), Draw.pick(y, batch));
      for (int i = 0; i < logs.length; i++) {
        double pull = (prior[i] - logs[i]) / PRIOR_VARIANCE * batch.length / y.length;
        double slope = gradient[i] + pull;
        squares[i] += (slope * slope - squares[i]) / Math.min(step + 1, 5);
        logs[i] += FIRST_STEP * (STEPS - step) / STEPS * slope / Math.sqrt(squares[i] + 1e-12);
      }
    }
    return new Covariance(logs);
  }
}
