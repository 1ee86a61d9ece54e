package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006): each node draws one threshold for
 * each feature and takes the best. Where the trees disagree, the data says little.
 */
final class ExtraTrees {
  private static final int TREES = 64;
  private static final int MOST_ROWS = 4_000;
  private static final int MOST_FEATURES = 16;
  private static final int DEEPEST = 40;

  private final Tree[] trees = new Tree[TREES];

  ExtraTrees(double[][] columns, double[] y) {
    SplittableRandom random = new SplittableRandom(Draw.SEED);
    Tree.Cutter cutter = (rows, targets) -> cut(columns, targets, rows, random);
    for (int i = 0; i < TREES; i++) {
      trees[i] = Tree.grow(columns, y, Draw.atMost(MOST_ROWS, y.length, random), DEEPEST, cutter);
    }
  }

  /** The prediction of each tree. */
  double[] votes(double[] point) {
    return Arrays.stream(trees).mapToDouble(tree -> tree.at(point)).toArray();
  }

  private static Tree.@Nullable Cut cut(
      double[][] columns, double[] y, int[] rows, SplittableRandom random) {
    double sum = Tree.sum(y, rows);
    Tree.Cut best = null;
    double bestGain = 1e-18;
    for (int feature : Draw.atMost(MOST_FEATURES, columns.length, random)) {
      double[] column = columns[feature];
      double threshold = threshold(column, rows, random);
      double lowSum = 0;
      int lowCount = 0;
      for (int row : rows) {
        int low = column[row] <= threshold ? 1 : 0;
        lowSum += low * y[row];
        lowCount += low;
      }
      double gain = lowCount < rows.length ? Tree.gain(lowSum, lowCount, sum, rows.length) : 0;
      if (gain > bestGain) {
        bestGain = gain;
        best = new Tree.Cut(feature, threshold);
      }
    }
    return best;
  }

  private static double threshold(double[] column, int[] rows, SplittableRandom random) {
    double min = column[rows[0]];
    double max = min;
    for (int row : rows) {
      min = column[row] < min ? column[row] : min;
      max = column[row] > max ? column[row] : max;
    }
    return min + random.nextDouble() * (max - min);
  }
}
