package io.millrace.scale.forecast;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A linear regression that is kept up to date from running sums, and forgets slowly. Its penalty
 * counts as some samples in which no input had an effect, so with little data it predicts zero.
 */
final class OnlineRidge {
  /** It is solved again when the samples have grown by this share. */
  private static final double NEWS = 0.03;

  /** An input that has hardly moved is penalised as if it had moved this much of the target. */
  private static final double LEAST_SPREAD = 0.05;

  private final int size;
  private final double doubt;
  private final double memory;
  private final double[] products;
  private final double[] withTarget;
  private final double[] weights;
  private double targetSquares;
  private double samples;
  private int unsolved;

  /**
   * @param doubt the penalty, in samples
   * @param memory the samples over which it averages
   */
  OnlineRidge(int size, double doubt, double memory) {
    this.size = size;
    this.doubt = doubt;
    this.memory = memory;
    products = new double[size * size];
    withTarget = new double[size];
    weights = new double[size];
  }

  double predict(double[] inputs) {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += weights[i] * inputs[i];
    }
    return sum;
  }

  void add(double[] inputs, double target, double weight) {
    for (int i = 0; i < size; i++) {
      double weighted = weight * inputs[i];
      withTarget[i] += weighted * target;
      for (int j = 0; j <= i; j++) {
        products[i * size + j] += weighted * inputs[j];
      }
    }
    targetSquares += weight * target * target;
    samples++;
    if (++unsolved > NEWS * samples) {
      solve();
      forget(Math.exp(-unsolved / memory));
      unsolved = 0;
    }
  }

  private void solve() {
    DMatrixRMaj system = new DMatrixRMaj(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        system.set(i, j, products[i * size + j]);
        system.set(j, i, products[i * size + j]);
      }
      system.add(i, i, doubt / samples * (system.get(i, i) + LEAST_SPREAD * targetSquares) + 1e-9);
    }
    DMatrixRMaj solution = new DMatrixRMaj(size, 1);
    if (CommonOps_DDRM.solveSPD(system, new DMatrixRMaj(withTarget), solution)) {
      System.arraycopy(solution.data, 0, weights, 0, size);
    }
  }

  private void forget(double kept) {
    for (int i = 0; i < products.length; i++) {
      products[i] *= kept;
    }
    for (int i = 0; i < size; i++) {
      withTarget[i] *= kept;
    }
    targetSquares *= kept;
    samples *= kept;
  }
}
