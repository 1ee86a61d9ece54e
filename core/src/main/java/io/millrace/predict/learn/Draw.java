package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.random.Well512a;
import org.apache.commons.math3.util.MathArrays;

/** Random choices of rows that are the same every time. */
final class Draw {
  static final int SEED = 1;

  private Draw() {}

  /** The numbers below {@code size} in random order. */
  static int[] shuffled(int size) {
    int[] rows = MathArrays.natural(size);
    MathArrays.shuffle(rows, new Well512a(SEED));
    return rows;
  }

  /** Up to {@code most} of the numbers below {@code size}, ascending. */
  static int[] atMost(int most, int size, SplittableRandom random) {
    int[] chosen = new int[Math.min(most, size)];
    for (int row = 0, count = 0; count < chosen.length; row++) {
      if (random.nextDouble() * (size - row) < chosen.length - count) {
        chosen[count++] = row;
      }
    }
    return chosen;
  }

  static int[] atMost(int most, int size) {
    return atMost(most, size, new SplittableRandom(SEED));
  }

  static double[][] pick(double[][] values, int[] rows) {
    return Arrays.stream(rows).mapToObj(row -> values[row]).toArray(double[][]::new);
  }

  static double[] pick(double[] values, int[] rows) {
    return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
  }
}
