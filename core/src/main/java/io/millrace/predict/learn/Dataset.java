package io.millrace.predict.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Rows of named numeric features with a target, oldest first. A feature that is NaN is a gap.
 * Features that together encode one input, such as the values of a text column, share a name.
 */
public final class Dataset {
  private final List<String> features;
  private final List<Row> rows;

  private Dataset(List<String> features, List<Row> rows) {
    this.features = List.copyOf(features);
    this.rows = List.copyOf(rows);
  }

  public static Builder withFeatures(List<String> names) {
    return new Builder(names);
  }

  public List<String> features() {
    return features;
  }

  public int size() {
    return rows.size();
  }

  /** The features of a row. Callers must not change the array. */
  public double[] row(int row) {
    return rows.get(row).features;
  }

  public double target(int row) {
    return rows.get(row).target;
  }

  /** The given rows, in the given order. */
  public Dataset select(int[] chosen) {
    return new Dataset(features, Arrays.stream(chosen).mapToObj(rows::get).toList());
  }

  /** The names of the runs, oldest first. */
  public List<String> runs() {
    return rows.stream().map(row -> row.run).distinct().toList();
  }

  Dataset map(UnaryOperator<double[]> values, DoubleUnaryOperator target) {
    return new Dataset(
        features,
        rows.stream()
            .map(
                it ->
                    new Row(
                        values.apply(it.features),
                        target.applyAsDouble(it.target),
                        it.run,
                        it.series))
            .toList());
  }

  String run(int row) {
    return rows.get(row).run;
  }

  String series(int row) {
    return rows.get(row).series;
  }

  double[] targets() {
    return rows.stream().mapToDouble(row -> row.target).toArray();
  }

  /** The values of one feature, without its gaps. */
  double[] known(int feature) {
    double[] values = new double[rows.size()];
    int count = 0;
    for (Row row : rows) {
      if (Double.isFinite(row.features[feature])) {
        values[count++] = row.features[feature];
      }
    }
    return count == values.length ? values : Arrays.copyOf(values, count);
  }

  /** Collects rows, oldest first. */
  public static final class Builder {
    private final List<String> features;
    private final List<Row> rows = new ArrayList<>();

    private Builder(List<String> features) {
      this.features = features;
    }

    /** Adds a measurement that is independent of the others. */
    public Builder add(double[] values, double target) {
      return add(values, target, "", "");
    }

    /**
     * Adds a measurement from a recording.
     *
     * @param run rows of one run resemble each other, so they are held out together, both to
     *     evaluate a model and to calibrate its intervals
     * @param series what was measured, such as an operator: "same as last time" repeats the
     *     previous target of the series
     */
    public Builder add(double[] values, double target, String run, String series) {
      if (values.length != features.size() || !Double.isFinite(target)) {
        throw new IllegalArgumentException(
            "A row needs %d features and a finite target, but has %d and %s"
                .formatted(features.size(), values.length, target));
      }
      rows.add(new Row(values.clone(), target, run, series));
      return this;
    }

    public Dataset build() {
      return new Dataset(features, rows);
    }
  }

  private static final class Row {
    final double[] features;
    final double target;
    final String run;
    final String series;

    Row(double[] features, double target, String run, String series) {
      this.features = features;
      this.target = target;
      this.run = run;
      this.series = series;
    }
  }
}
