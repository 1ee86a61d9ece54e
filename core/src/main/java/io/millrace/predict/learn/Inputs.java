package io.millrace.predict.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Prepares features for a model, from the training data alone: it leaves out those that never vary,
 * fills gaps with the mean, and scales the rest to mean 0 and deviation 1.
 */
final class Inputs {
  /** Nothing is known of a feature that never varied, so any other value of it is far away. */
  private static final double FROM_A_CONSTANT = 4;

  private final List<String> names;
  private final List<Spread> spreads;
  private final int[] varying;

  Inputs(Dataset training) {
    names = training.features();
    spreads = IntStream.range(0, names.size()).mapToObj(f -> Spread.of(training.known(f))).toList();
    varying = IntStream.range(0, names.size()).filter(f -> spreads.get(f).varies()).toArray();
  }

  /** If nothing varies, the point is a single zero, on which every model learns a constant. */
  double[] standardise(double[] features) {
    double[] standard = new double[Math.max(1, varying.length)];
    for (int i = 0; i < varying.length; i++) {
      double value = features[varying[i]];
      standard[i] = Double.isFinite(value) ? spreads.get(varying[i]).standardise(value) : 0;
    }
    return standard;
  }

  double[][] standardise(Dataset data) {
    return IntStream.range(0, data.size())
        .mapToObj(row -> standardise(data.row(row)))
        .toArray(double[][]::new);
  }

  /** The nearest features within the range seen in training. */
  double[] clamp(double[] features) {
    return IntStream.range(0, features.length)
        .mapToDouble(
            f ->
                Double.isFinite(features[f])
                    ? Math.max(spreads.get(f).min(), Math.min(spreads.get(f).max(), features[f]))
                    : Double.NaN)
        .toArray();
  }

  /** How far features lie from the range seen in training, in deviations. */
  double distanceOutside(double[] features) {
    double[] nearest = clamp(features);
    double squares = 0;
    for (int f = 0; f < features.length; f++) {
      Spread spread = spreads.get(f);
      double apart = Math.abs(features[f] - nearest[f]);
      if (apart > 0) {
        squares += Math.pow(spread.varies() ? apart / spread.deviation() : FROM_A_CONSTANT, 2);
      }
    }
    return Math.sqrt(squares);
  }

  /** The features whose values lie outside the range seen in training. */
  List<String> beyond(double[] features) {
    List<String> beyond = new ArrayList<>();
    for (int f = 0; f < features.length; f++) {
      if (features[f] < spreads.get(f).min() || features[f] > spreads.get(f).max()) {
        beyond.add(names.get(f));
      }
    }
    return beyond.stream().distinct().toList();
  }
}
