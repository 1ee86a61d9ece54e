package io.millrace.predict.learn;

import static java.util.Comparator.comparingDouble;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How much a feature matters: its share of the error that is added when features, one at a time,
 * are taken from another row (permutation importance).
 */
public record Influence(String feature, double sharePercent) {
  private static final int MOST_ROWS = 100;

  /** The error that swapping each feature adds in one fold, on the scale of {@code warp}. */
  static Map<String, Double> addedErrors(Model model, Fold fold, Warp warp) {
    Dataset data = fold.data();
    int[] tested = fold.testedRows();
    int[] donors = Draw.shuffled(data.size());
    List<String> names = data.features();
    Map<String, Double> added = new HashMap<>();
    for (int chosen : Draw.atMost(MOST_ROWS, tested.length)) {
      int row = tested[chosen];
      double before = error(model, data.row(row), data.target(row), warp);
      double[] donor = data.row(donors[Math.floorMod(donors[row] + 1, donors.length)]);
      for (String name : names.stream().distinct().toList()) {
        double[] swapped = data.row(row).clone();
        for (int f = 0; f < swapped.length; f++) {
          swapped[f] = names.get(f).equals(name) ? donor[f] : swapped[f];
        }
        added.merge(name, error(model, swapped, data.target(row), warp) - before, Double::sum);
      }
    }
    return added;
  }

  /** The features that matter at all, the most important first. */
  static List<Influence> ranked(List<Map<String, Double>> folds) {
    Map<String, Double> added = new HashMap<>();
    folds.forEach(fold -> fold.forEach((name, error) -> added.merge(name, error, Double::sum)));
    added.values().removeIf(error -> error <= 0 || error.isNaN());
    double total = added.values().stream().mapToDouble(Double::doubleValue).sum();
    return added.entrySet().stream()
        .map(entry -> new Influence(entry.getKey(), 100 * entry.getValue() / total))
        .sorted(comparingDouble(Influence::sharePercent).reversed())
        .toList();
  }

  private static double error(Model model, double[] features, double actual, Warp warp) {
    return Math.abs(warp.apply(model.predict(features).value()) - warp.apply(actual));
  }
}
