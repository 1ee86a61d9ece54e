package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Models that fail in different ways, fitted to the same rows: boosted trees for cliffs and
 * interactions, extra trees (their mean and their median) for sparse data, and a Gaussian process
 * for smooth curves. Trees are flat outside the data, so there all follow the process's slope.
 */
final class Panel {
  static final int MEMBERS = 4;
  private static final int MOST_PROCESS_ROWS = 1_000;

  private final List<Warp> warps;
  private final Inputs inputs;
  private final Spread target;
  private final ToDoubleFunction<double[]> process;
  private final ExtraTrees forest;
  private final BoostedTrees boosted;

  /** What the members say of one row, on the scale of the target they were given. */
  static final class Opinions {
    final double[] values;
    final double disagreement;

    /** How far the row lies outside the data, in deviations of the features. */
    final double distance;

    /** What following the slope out of the data has added to the values. */
    final double continuation;

    private Opinions(double[] values, double disagreement, double distance, double continuation) {
      this.values = values;
      this.disagreement = disagreement;
      this.distance = distance;
      this.continuation = continuation;
    }
  }

  Panel(Dataset raw, Warp targetWarp) {
    warps =
        IntStream.range(0, raw.features().size())
            .mapToObj(feature -> Warp.ofFeature(raw.known(feature)))
            .toList();
    Dataset data = raw.map(this::warp, targetWarp::apply);
    inputs = new Inputs(data);
    target = Spread.of(data.targets());
    double[][] x = inputs.standardise(data);
    double[] y = target.standardise(data.targets());
    double[][] columns = new double[x[0].length][];
    Arrays.setAll(columns, f -> Arrays.stream(x).mapToDouble(row -> row[f]).toArray());
    int[] sample = Draw.atMost(MOST_PROCESS_ROWS, y.length);
    process = GaussianProcess.fit(Draw.pick(x, sample), Draw.pick(y, sample));
    forest = new ExtraTrees(columns, y);
    boosted = new BoostedTrees(x, columns, y);
  }

  Opinions ask(double[] features) {
    double[] warped = warp(features);
    double[] point = inputs.standardise(warped);
    double[] inside = inputs.standardise(inputs.clamp(warped));
    double distance = inputs.distanceOutside(warped);
    double smooth = process.applyAsDouble(inside);
    double continuation = distance == 0 ? 0 : process.applyAsDouble(point) - smooth;
    double[] votes = forest.votes(inside);
    Spread spread = Spread.of(votes);
    double[] members = {boosted.at(inside), spread.mean(), Quantiles.median(votes), smooth};
    return new Opinions(
        Arrays.stream(members).map(value -> target.restore(value + continuation)).toArray(),
        spread.deviation() * target.deviation(),
        distance,
        continuation * target.deviation());
  }

  private double[] warp(double[] features) {
    double[] warped = new double[features.length];
    Arrays.setAll(warped, feature -> warps.get(feature).apply(features[feature]));
    return warped;
  }
}
