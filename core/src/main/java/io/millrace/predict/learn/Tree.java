package io.millrace.predict.learn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A regression tree: each leaf predicts the mean of its rows. */
sealed interface Tree {
  record Leaf(double value) implements Tree {}

  record Fork(int feature, double threshold, Tree low, Tree high) implements Tree {}

  /** Rows whose feature is at most the threshold go one way, and the rest the other. */
  record Cut(int feature, double threshold) {}

  /** Chooses where to divide rows. */
  interface Cutter {
    /** A cut that leaves rows on both sides, or null to make a leaf. */
    @Nullable Cut cut(int[] rows, double[] y);
  }

  /** Grows on the given rows, whose features stand in {@code columns[feature][row]}. */
  static Tree grow(double[][] columns, double[] y, int[] rows, int depth, Cutter cutter) {
    Cut cut = depth == 0 || rows.length < 2 ? null : cutter.cut(rows, y);
    if (cut == null) {
      return new Leaf(sum(y, rows) / rows.length);
    }
    int[] sorted = new int[rows.length];
    int low = 0;
    int high = rows.length;
    for (int row : rows) {
      sorted[columns[cut.feature][row] <= cut.threshold ? low++ : --high] = row;
    }
    return new Fork(
        cut.feature,
        cut.threshold,
        grow(columns, y, Arrays.copyOf(sorted, low), depth - 1, cutter),
        grow(columns, y, Arrays.copyOfRange(sorted, low, rows.length), depth - 1, cutter));
  }

  /** How much a cut lowers the squared error, from the sums and counts below it and in all. */
  static double gain(double lowSum, int lowCount, double sum, int count) {
    double excess = lowSum - sum * lowCount / count;
    return excess * excess * count / ((double) lowCount * (count - lowCount));
  }

  static double sum(double[] y, int[] rows) {
    double sum = 0;
    for (int row : rows) {
      sum += y[row];
    }
    return sum;
  }

  default double at(double[] point) {
    Tree node = this;
    while (node instanceof Fork fork) {
      node = point[fork.feature] <= fork.threshold ? fork.low : fork.high;
    }
    return ((Leaf) node).value;
  }
}
