package io.millrace.table;

import static java.util.Comparator.comparing;

import io.millrace.error.BadInput;
import io.millrace.job.Units;
import io.millrace.predict.learn.Dataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A table as data to learn from, with a note on everything that was left out. */
public final class Measurements {
  private static final int FEWEST_ROWS = 5;
  private static final int FEWEST_ROWS_TO_CALIBRATE = 20;
  private static final int MOST_FEATURES = 300;

  private final List<Input> inputs = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final String target;
  private final Dataset data;

  Measurements(Table table, Column target, Collection<Column> candidates) {
    this.target = target.name();
    double[] targets = Input.numbers(target);
    int[] measured = measuredRows(table, targets);
    List<Column> used = new ArrayList<>();
    // By name, so that the order of the columns does not steer the models' random choices.
    for (Column column :
        candidates.stream().sorted(comparing(it -> Cells.key(it.name()))).toList()) {
      Input input = Input.of(column).orElse(null);
      if (input == null) {
        String reason = column.isEmpty() ? "it is empty" : "its text hardly repeats";
        notes.add("Left out the column '%s': %s.".formatted(column.name(), reason));
      } else {
        inputs.add(input);
        used.add(column);
      }
    }
    Dataset.Builder rows = Dataset.withFeatures(features(table));
    IntFunction<double[]> features = encode(used);
    for (int row : measured) {
      rows.add(features.apply(row), targets[row]);
    }
    data = rows.build();
  }

  /** Learns the target from every other column that is not ignored. */
  public static Measurements of(Table table, String target, List<String> ignored) {
    Column measured = table.column(target);
    List<Column> candidates = new ArrayList<>(table.columns());
    candidates.remove(measured);
    candidates.removeAll(ignored.stream().map(table::column).toList());
    return new Measurements(table, measured, candidates);
  }

  /** The target's name, as the table spells it. */
  public String target() {
    return target;
  }

  public Dataset data() {
    return data;
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  List<Input> inputs() {
    return List.copyOf(inputs);
  }

  /** The features of each row, from one column for each input. */
  IntFunction<double[]> encode(List<Column> columns) {
    List<double[]> features =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> inputs.get(i).encode(columns.get(i)))
            .flatMap(Arrays::stream)
            .toList();
    return row -> features.stream().mapToDouble(feature -> feature[row]).toArray();
  }

  private int[] measuredRows(Table table, double[] targets) {
    int[] rows =
        IntStream.range(0, targets.length).filter(i -> !Double.isNaN(targets[i])).toArray();
    if (rows.length < FEWEST_ROWS) {
      throw new BadInput(
          "%s has %s with a value in the column '%s'; learning needs at least %d."
              .formatted(table.name(), Units.count(rows.length, "row"), target, FEWEST_ROWS));
    }
    if (rows.length < targets.length) {
      String missing = Units.count(targets.length - rows.length, "row");
      notes.add("Left out %s without a value in '%s'.".formatted(missing, target));
    }
    if (rows.length < FEWEST_ROWS_TO_CALIBRATE) {
      notes.add(
          "With only %d rows to learn from, errors and intervals are rough."
              .formatted(rows.length));
    }
    return rows;
  }

  private List<String> features(Table table) {
    List<String> features =
        inputs.stream().flatMap(it -> Collections.nCopies(it.width(), it.name()).stream()).toList();
    if (features.isEmpty()) {
      throw new BadInput(
          "No column is left to learn '%s' from; give one of numbers, or of text that repeats. %s has: %s."
              .formatted(target, table.name(), table.columnNames()));
    }
    if (features.size() > MOST_FEATURES) {
      throw new BadInput(
          "%s has %d inputs, counting each label of a text column; leave out columns to get to %d."
              .formatted(table.name(), features.size(), MOST_FEATURES));
    }
    return features;
  }
}
