package io.millrace.predict.learn;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The kernel of the Gaussian process: a Matérn 3/2 term with a length for each feature, a linear
 * term, and noise.
 *
 * <pre>k(a, b) = signal (1 + r) exp(−r) + slope (1 + a·b),  r² = 3 Σ ((aᵢ − bᵢ) ÷ lengthᵢ)²</pre>
 */
final class Covariance {
  private static final int SIGNAL = 0;
  private static final int SLOPE = 1;
  private static final int NOISE = 2;
  private static final int LENGTHS = 3;

  /** Keeps the matrix positive definite when rows repeat. */
  private static final double JITTER = 1e-6;

  private final double signal;
  private final double slope;
  private final double noise;
  private final double[] sharpness;

  /** From the logarithms of signal, slope, noise and each length. */
  Covariance(double[] logs) {
    signal = Math.exp(logs[SIGNAL]);
    slope = Math.exp(logs[SLOPE]);
    noise = Math.exp(logs[NOISE]);
    sharpness = Arrays.stream(logs).skip(LENGTHS).map(log -> 3 * Math.exp(-2 * log)).toArray();
  }

  /** The logarithms that suit standardised data before any of it is seen. */
  static double[] prior(int features) {
    double[] logs = new double[LENGTHS + features];
    Arrays.fill(logs, Math.log(2 * Math.sqrt(features)));
    logs[SIGNAL] = 0;
    logs[SLOPE] = Math.log(0.3 / features);
    logs[NOISE] = Math.log(0.02);
    return logs;
  }

  double between(double[] a, double[] b) {
    double r = distance(a, b);
    return signal * (1 + r) * Math.exp(-r) + linear(a, b);
  }

  DMatrixRMaj among(double[][] x) {
    DMatrixRMaj matrix = new DMatrixRMaj(x.length, x.length);
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j <= i; j++) {
        double value = between(x[i], x[j]) + (i == j ? noise + JITTER : 0);
        matrix.set(i, j, value);
        matrix.set(j, i, value);
      }
    }
    return matrix;
  }

  /** Of the log likelihood, by each logarithm: {@code ½ tr((ααᵀ − K⁻¹) ∂K)}, {@code α = K⁻¹y}. */
  double[] gradient(double[][] x, double[] y) {
    DMatrixRMaj inverse = among(x);
    CommonOps_DDRM.invertSPD(inverse, inverse);
    DMatrixRMaj alpha = CommonOps_DDRM.mult(inverse, new DMatrixRMaj(y), new DMatrixRMaj(1, 1));
    double[] gradient = new double[LENGTHS + sharpness.length];
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j <= i; j++) {
        double weight = (alpha.get(i) * alpha.get(j) - inverse.get(i, j)) * (i == j ? 0.5 : 1);
        double r = distance(x[i], x[j]);
        double decayed = weight * signal * Math.exp(-r);
        gradient[SIGNAL] += decayed * (1 + r);
        gradient[SLOPE] += weight * linear(x[i], x[j]);
        gradient[NOISE] += i == j ? weight * noise : 0;
        for (int f = 0; f < sharpness.length; f++) {
          double apart = x[i][f] - x[j][f];
          gradient[LENGTHS + f] += decayed * sharpness[f] * apart * apart;
        }
      }
    }
    return gradient;
  }

  private double distance(double[] a, double[] b) {
    double squares = 0;
    for (int f = 0; f < a.length; f++) {
      squares += sharpness[f] * (a[f] - b[f]) * (a[f] - b[f]);
    }
    return Math.sqrt(squares);
  }

  private double linear(double[] a, double[] b) {
    double product = 1;
    for (int f = 0; f < a.length; f++) {
      product += a[f] * b[f];
    }
    return slope * product;
  }
}
