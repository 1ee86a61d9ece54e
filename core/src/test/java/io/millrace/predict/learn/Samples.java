package io.millrace.predict.learn;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Data whose truth is known. */
final class Samples {
  private Samples() {}

  /** {@code y = curve(x)} at x = 1, 2, 3 and so on. */
  static Dataset of(int rows, DoubleUnaryOperator curve) {
    Dataset.Builder data = Dataset.withFeatures(List.of("x"));
    for (int x = 1; x <= rows; x++) {
      data.add(new double[] {x}, curve.applyAsDouble(x));
    }
    return data.build();
  }

  /** A queue's latency, with noise that grows with the load, and a feature that means nothing. */
  static Dataset queue(int rows, long seed) {
    Random random = new Random(seed);
    Dataset.Builder data = Dataset.withFeatures(List.of("rate", "workers", "idle"));
    for (int row = 0; row < rows; row++) {
      double rate = random.nextDouble(100, 1000);
      int workers = random.nextInt(4, 9);
      double load = rate / (300 * workers);
      double latency = 10 / (1 - load) * Math.exp(0.1 * load * random.nextGaussian());
      data.add(new double[] {rate, workers, random.nextDouble()}, latency);
    }
    return data.build();
  }

  static double[] at(double... features) {
    return features;
  }
}
