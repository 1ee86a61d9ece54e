package io.millrace.predict.learn;

import static io.millrace.predict.learn.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.predict.learn.SupportVectors.Kernel;
import io.millrace.predict.learn.SupportVectors.Tube;
import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KnownSolutionsTest {
  @Test
  void ridgeShrinksOrthogonalWeightsByItsPenalty() {
    double[][] x = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    double[] y = {5, 1, -1, -5}; // 3a + 2b, and XᵀX = 4I

    ToDoubleFunction<double[]> curve = new Ridge(1).fit(x, y);

    assertThat(curve.applyAsDouble(at(1, 0))).isCloseTo(3 * 4 / 5.0, within(1e-12));
    assertThat(curve.applyAsDouble(at(0, 1))).isCloseTo(2 * 4 / 5.0, within(1e-12));
  }

  @Test
  void gaussianProcessGivesThePosteriorMeanOfTwoPoints() {
    // Signal 1, no slope, noise 0.5, and a length that makes r the plain distance.
    Covariance kernel = new Covariance(at(0, -100, Math.log(0.5), Math.log(Math.sqrt(3))));
    double weight = 1 / (1.5 - matern(2));

    ToDoubleFunction<double[]> curve =
        GaussianProcess.posterior(kernel, new double[][] {{-1}, {1}}, at(-1, 1));

    assertThat(curve.applyAsDouble(at(0.5)))
        .isCloseTo(weight * (matern(0.5) - matern(1.5)), within(1e-5));
  }

  @Test
  void kernelGradientIsTheSlopeOfTheLikelihood() {
    double[][] x = {{0, 1}, {1, -1}, {-0.5, 0.3}, {2, 0}};
    double[] y = {0.2, -1, 0.7, 0.1};
    double[] logs = Covariance.prior(2);

    double[] gradient = new Covariance(logs).gradient(x, y);

    for (int i = 0; i < logs.length; i++) {
      double[] moved = logs.clone();
      moved[i] += 1e-6;
      double slope = (logLikelihood(moved, x, y) - logLikelihood(logs, x, y)) / 1e-6;
      assertThat(gradient[i]).isCloseTo(slope, within(1e-4));
    }
  }

  @Test
  void factorAnalysisRecoversTheLoadingsOfOneFactor() {
    double[] truth = {0.9, 0.8, 0.7, 0.6};
    SimpleMatrix correlations = new SimpleMatrix(truth).mult(new SimpleMatrix(truth).transpose());
    IntStream.range(0, truth.length).forEach(metric -> correlations.set(metric, metric, 1));

    double[][] loadings = FactorAnalysis.loadings(correlations);

    assertThat(loadings[0]).hasSize(1);
    assertThat(Arrays.stream(loadings).mapToDouble(row -> Math.abs(row[0])).toArray())
        .containsExactly(truth, within(0.01));
  }

  @Test
  void dklKeepsTheCentralMetricOfEachGroupAndLearnsFromIt() {
    Random random = new Random(1);
    double[][] x = new double[500][];
    double[] y = new double[x.length];
    for (int row = 0; row < x.length; row++) {
      double a = random.nextGaussian();
      double b = random.nextGaussian();
      x[row] = at(turn(a, b, -0.2), a, turn(a, b, 0.2), turn(b, a, -0.2), b, turn(b, a, 0.2));
      y[row] = Math.sin(a) + b / 2;
    }

    assertThat(new Dkl(2).representatives(x)).containsExactly(1, 4);
    assertThat(new Dkl(2).fit(x, y).applyAsDouble(at(0, 1, 0, 0, -1, 0)))
        .isCloseTo(Math.sin(1) - 0.5, within(0.02));
  }

  /**
   * For the points (∓1, ∓0.2) the solution is {@code α (k(1, x) − k(−1, x))}. The epsilon tube is
   * touched, at 0.1; the nu tube shrinks to nothing, as α stays within its bound of 0.5.
   */
  @ParameterizedTest
  @EnumSource(Kernel.class)
  void supportVectorsSolveTwoPoints(Kernel kernel) {
    double[][] x = {{-1}, {1}};
    double[] y = {-0.2, 0.2};
    double shape = (k(kernel, 1, 0.5) - k(kernel, -1, 0.5)) / (k(kernel, 1, 1) - k(kernel, -1, 1));

    assertThat(new SupportVectors(Tube.EPSILON, kernel).fit(x, y).applyAsDouble(at(0.5)))
        .isCloseTo(0.1 * shape, within(1e-3));
    assertThat(new SupportVectors(Tube.NU, kernel).fit(x, y).applyAsDouble(at(0.5)))
        .isCloseTo(0.2 * shape, within(1e-3));
  }

  @Test
  void bothKindsOfTreeFindAStep() {
    double[][] x = {{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, {10}, {11}, {12}};
    double[][] columns = new SimpleMatrix(x).transpose().toArray2();
    double[] y = Arrays.stream(columns[0]).map(value -> value <= 6 ? -1 : 1).toArray();

    assertThat(new ExtraTrees(columns, y).votes(at(6))).containsOnly(-1);
    assertThat(new ExtraTrees(columns, y).votes(at(7))).containsOnly(1);
    assertThat(new BoostedTrees(x, columns, y).at(at(6))).isCloseTo(-1, within(0.05));
    assertThat(new BoostedTrees(x, columns, y).at(at(7))).isCloseTo(1, within(0.05));
  }

  private static double k(Kernel kernel, double a, double b) {
    return switch (kernel) {
      case LINEAR -> a * b;
      case POLYNOMIAL -> Math.pow(a * b + 1, 3);
      case RBF -> Math.exp(-(a - b) * (a - b));
      case SIGMOID -> Math.tanh(a * b - 1);
    };
  }

  private static double turn(double from, double towards, double angle) {
    return from * Math.cos(angle) + towards * Math.sin(angle);
  }

  private static double matern(double r) {
    return (1 + r) * Math.exp(-r);
  }

  private static double logLikelihood(double[] logs, double[][] x, double[] y) {
    SimpleMatrix k = SimpleMatrix.wrap(new Covariance(logs).among(x));
    SimpleMatrix targets = new SimpleMatrix(y);
    return -(targets.dot(k.solve(targets)) + Math.log(k.determinant())) / 2;
  }
}
