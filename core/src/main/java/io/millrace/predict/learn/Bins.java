package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Features sorted into bins once, so that the best cut of any rows takes one pass over them. */
final class Bins {
  private static final int MOST_BINS = 127;
  private static final int MOST_SORTED = 10_000;
  private static final int SMALLEST_LEAF = 3;

  private final double[][] edges;
  private final byte[][] bins;
  private final double[] sums = new double[MOST_BINS];
  private final int[] counts = new int[MOST_BINS];

  Bins(double[][] columns) {
    int[] sample = Draw.atMost(MOST_SORTED, columns[0].length);
    edges = new double[columns.length][];
    bins = new byte[columns.length][columns[0].length];
    for (int f = 0; f < columns.length; f++) {
      edges[f] = edges(Draw.pick(columns[f], sample));
      for (int row = 0; row < columns[f].length; row++) {
        int found = Arrays.binarySearch(edges[f], columns[f][row]);
        bins[f][row] = (byte) (found >= 0 ? found : -found - 1);
      }
    }
  }

  /** Takes the best cut of any of these features. */
  Tree.Cutter cutter(int[] features) {
    return (rows, y) -> best(features, rows, y);
  }

  private Tree.@Nullable Cut best(int[] features, int[] rows, double[] y) {
    if (rows.length < 2 * SMALLEST_LEAF) {
      return null;
    }
    double sum = Tree.sum(y, rows);
    Tree.Cut best = null;
    double bestGain = 1e-18;
    for (int feature : features) {
      count(feature, rows, y);
      double lowSum = 0;
      int lowCount = 0;
      for (int bin = 0; bin < edges[feature].length; bin++) {
        lowSum += sums[bin];
        lowCount += counts[bin];
        if (counts[bin] > 0 && Math.min(lowCount, rows.length - lowCount) >= SMALLEST_LEAF) {
          double gain = Tree.gain(lowSum, lowCount, sum, rows.length);
          if (gain > bestGain) {
            bestGain = gain;
            best = new Tree.Cut(feature, edges[feature][bin]);
          }
        }
      }
    }
    return best;
  }

  private void count(int feature, int[] rows, double[] y) {
    Arrays.fill(sums, 0, edges[feature].length + 1, 0);
    Arrays.fill(counts, 0, edges[feature].length + 1, 0);
    byte[] binOf = bins[feature];
    for (int row : rows) {
      sums[binOf[row]] += y[row];
      counts[binOf[row]]++;
    }
  }

  /** Halfway between neighbouring values, spread evenly over the distinct ones. */
  private static double[] edges(double[] values) {
    double[] distinct = Arrays.stream(values).sorted().distinct().toArray();
    int count = Math.min(MOST_BINS, distinct.length);
    return IntStream.range(1, count)
        .map(bin -> bin * distinct.length / count)
        .mapToDouble(above -> (distinct[above - 1] + distinct[above]) / 2)
        .toArray();
  }
}
