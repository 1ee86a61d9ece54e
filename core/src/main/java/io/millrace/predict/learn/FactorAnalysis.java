package io.millrace.predict.learn;

import static java.util.Comparator.comparingDouble;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleEVD;
import org.ejml.simple.SimpleMatrix;

/**
 * Explains the correlations {@code R} of metrics by a few factors, {@code R ≈ LLᵀ + Ψ} with Ψ
 * diagonal, by iterated principal axes. It keeps the factors whose eigenvalue in R is above 1.
 */
final class FactorAnalysis {
  private static final int MOST_FACTORS = 10;
  private static final int MOST_ROUNDS = 20;
  private static final double SETTLED = 1e-3;

  private FactorAnalysis() {}

  /** L: for each metric, how strongly each factor shows in it. */
  static double[][] loadings(SimpleMatrix correlations) {
    SimpleMatrix reduced = correlations.copy();
    SimpleEVD<SimpleMatrix> axes = reduced.eig();
    long strong = axes.getEigenvalues().stream().filter(it -> it.real > 1).count();
    int factors = (int) Math.max(1, Math.min(MOST_FACTORS, strong));
    SimpleMatrix loadings = strongest(axes, factors);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      double change = 0;
      for (int metric = 0; metric < reduced.getNumRows(); metric++) {
        double shared = Math.min(1, Math.pow(loadings.getRow(metric).normF(), 2));
        change = Math.max(change, Math.abs(shared - reduced.get(metric, metric)));
        reduced.set(metric, metric, shared);
      }
      if (change < SETTLED) {
        break;
      }
      loadings = strongest(reduced.eig(), factors);
    }
    return loadings.toArray2();
  }

  private static SimpleMatrix strongest(SimpleEVD<SimpleMatrix> axes, int factors) {
    int metrics = axes.getNumberOfEigenvalues();
    List<Integer> order =
        IntStream.range(0, metrics)
            .boxed()
            .sorted(comparingDouble(axis -> -axes.getEigenvalue(axis).real))
            .toList();
    SimpleMatrix loadings = new SimpleMatrix(metrics, factors);
    for (int factor = 0; factor < factors; factor++) {
      int axis = order.get(factor);
      double strength = Math.sqrt(Math.max(0, axes.getEigenvalue(axis).real));
      loadings.setColumn(factor, axes.getEigenVector(axis).scale(strength));
    }
    return loadings;
  }
}
