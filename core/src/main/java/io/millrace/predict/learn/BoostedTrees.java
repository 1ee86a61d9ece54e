package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Stochastic gradient boosting (Friedman, 2002): each small tree learns, from a sample of the rows,
 * what those before it got wrong. The largest errors are clipped, as by Huber's loss, so that a few
 * wild measurements do not bend the rest.
 */
final class BoostedTrees {
  private static final int TREES = 300;
  private static final int DEPTH = 6;
  private static final double RATE = 0.08;
  private static final double SAMPLED = 0.7;
  private static final double UNCLIPPED_PERCENT = 95;
  private static final int MOST_ROWS = 5_000;
  private static final int MOST_FEATURES = 32;

  private final Tree[] trees = new Tree[TREES];

  /** Fits centred targets. */
  BoostedTrees(double[][] x, double[][] columns, double[] y) {
    SplittableRandom random = new SplittableRandom(Draw.SEED);
    Bins bins = new Bins(columns);
    double[] errors = y.clone();
    double[] clipped = new double[y.length];
    int sampled = Math.min(MOST_ROWS, (int) Math.ceil(SAMPLED * y.length));
    for (int i = 0; i < TREES; i++) {
      int[] rows = Draw.atMost(sampled, y.length, random);
      double[] sizes = Arrays.stream(rows).mapToDouble(row -> Math.abs(errors[row])).toArray();
      double limit =
          Math.max(StatUtils.percentile(sizes, UNCLIPPED_PERCENT), StatUtils.mean(sizes));
      for (int row : rows) {
        clipped[row] = RATE * Math.max(-limit, Math.min(limit, errors[row]));
      }
      int[] features = Draw.atMost(MOST_FEATURES, columns.length, random);
      Tree tree = Tree.grow(columns, clipped, rows, DEPTH, bins.cutter(features));
      IntStream.range(0, y.length).forEach(row -> errors[row] -= tree.at(x[row]));
      trees[i] = tree;
    }
  }

  double at(double[] point) {
    double sum = 0;
    for (Tree tree : trees) {
      sum += tree.at(point);
    }
    return sum;
  }
}
