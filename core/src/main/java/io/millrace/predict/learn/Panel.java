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
  private static final int MOST_BOOSTED_ROWS = 20_000;

  /** The share of the target's deviation that each deviation outside the data adds in doubt. */
  private static final double DOUBT_OUTSIDE = 0.25;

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

    /** Zero within the data. Outside, it grows with the distance and with the slope followed. */
    final double doubt;

    private Opinions(double[] values, double disagreement, double doubt) {
      this.values = values;
      this.disagreement = disagreement;
      this.doubt = doubt;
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
    int[] few = Draw.atMost(MOST_PROCESS_ROWS, y.length);
    process = GaussianProcess.fit(Draw.pick(x, few), Draw.pick(y, few));
    forest = new ExtraTrees(columns(x), y);
    int[] many = Draw.atMost(MOST_BOOSTED_ROWS, y.length);
    double[][] sample = Draw.pick(x, many);
    boosted = new BoostedTrees(sample, columns(sample), Draw.pick(y, many));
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
        Math.hypot(continuation, DOUBT_OUTSIDE * distance) * target.deviation());
  }

  private static double[][] columns(double[][] rows) {
    double[][] columns = new double[rows[0].length][rows.length];
    for (int row = 0; row < rows.length; row++) {
      for (int feature = 0; feature < columns.length; feature++) {
        columns[feature][row] = rows[row][feature];
      }
    }
    return columns;
  }

  private double[] warp(double[] features) {
    double[] warped = new double[features.length];
    Arrays.setAll(warped, feature -> warps.get(feature).apply(features[feature]));
    return warped;
  }
}
