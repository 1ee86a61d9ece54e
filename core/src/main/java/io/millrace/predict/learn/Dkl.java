package io.millrace.predict.learn;

import static java.util.Comparator.comparingDouble;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.ml.clustering.CentroidCluster;
import org.apache.commons.math3.ml.clustering.Clusterable;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.Well512a;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.simple.SimpleMatrix;

/**
 * The model DKL: factor analysis places each metric in a small space, k-means groups them there,
 * and a Gaussian process learns from the metric nearest the centre of each group.
 */
record Dkl(int groups) implements Regression {
  private static final int MOST_ROUNDS = 100;

  @Override
  public ToDoubleFunction<double[]> fit(double[][] x, double[] y) {
    int[] kept = representatives(x);
    double[][] reduced = Arrays.stream(x).map(row -> Draw.pick(row, kept)).toArray(double[][]::new);
    ToDoubleFunction<double[]> process = GaussianProcess.fit(reduced, y);
    return point -> process.applyAsDouble(Draw.pick(point, kept));
  }

  /** One metric of each group, ascending. */
  int[] representatives(double[][] x) {
    int count = x[0].length;
    if (count <= groups) {
      return MathArrays.natural(count);
    }
    SimpleMatrix points = new SimpleMatrix(x);
    double[][] loadings = FactorAnalysis.loadings(points.transpose().mult(points).divide(x.length));
    List<Metric> metrics =
        IntStream.range(0, count).mapToObj(index -> new Metric(index, loadings[index])).toList();
    return new KMeansPlusPlusClusterer<Metric>(
            groups, MOST_ROUNDS, new EuclideanDistance(), new Well512a(Draw.SEED))
        .cluster(metrics).stream()
            .filter(group -> !group.getPoints().isEmpty())
            .mapToInt(Dkl::nearestCentre)
            .sorted()
            .toArray();
  }

  private static int nearestCentre(CentroidCluster<Metric> group) {
    double[] centre = group.getCenter().getPoint();
    return Collections.min(
            group.getPoints(), comparingDouble(it -> MathArrays.distance(it.loadings, centre)))
        .index;
  }

  private static final class Metric implements Clusterable {
    final int index;
    final double[] loadings;

    Metric(int index, double[] loadings) {
      this.index = index;
      this.loadings = loadings;
    }

    @Override
    public double[] getPoint() {
      return loadings;
    }
  }
}
