package io.millrace.table;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** How a column becomes features. */
sealed interface Input {
  /** Squares of larger numbers would overflow in the models. */
  double LARGEST = 1e100;

  int MOST_LABELS = 20;

  String name();

  /** How many features it becomes. */
  int width();

  /** The features of a column that holds this input, as {@code [feature][row]}. */
  double[][] encode(Column column);

  /** Whether a cell holds text that no measurement had. */
  boolean isNew(String cell);

  /** Empty for a column without values, or of text that hardly repeats, such as ids. */
  static Optional<Input> of(Column column) {
    if (column.isNumeric()) {
      return Optional.of(new Quantity(column.name()));
    }
    Map<String, Long> counts =
        IntStream.range(0, column.size())
            .filter(row -> !column.isGap(row))
            .mapToObj(row -> Cells.label(column.text(row)))
            .collect(groupingBy(label -> label, LinkedHashMap::new, counting()));
    long cells = counts.values().stream().mapToLong(Long::longValue).sum();
    if (cells == 0 || 2L * counts.size() > cells) {
      return Optional.empty();
    }
    List<String> common =
        counts.entrySet().stream()
            .sorted(comparingLong(count -> -count.getValue()))
            .limit(MOST_LABELS)
            .map(Map.Entry::getKey)
            .toList();
    return Optional.of(new Labels(column.name(), common, counts.keySet()));
  }

  /** A column's numbers, if the models can compute with them. */
  static double[] numbers(Column column) {
    double[] numbers = column.numbers();
    for (int row = 0; row < numbers.length; row++) {
      if (Math.abs(numbers[row]) > LARGEST) {
        throw column.problem(row, "is too large to be a measurement; leave the cell empty");
      }
    }
    return numbers;
  }

  record Quantity(String name) implements Input {
    @Override
    public int width() {
      return 1;
    }

    @Override
    public double[][] encode(Column column) {
      return new double[][] {numbers(column)};
    }

    @Override
    public boolean isNew(String cell) {
      return false;
    }
  }

  /** Text: a feature of 0 or 1 for each common label. A label that was never seen is a gap. */
  record Labels(String name, List<String> common, Set<String> seen) implements Input {
    @Override
    public int width() {
      return common.size();
    }

    @Override
    public double[][] encode(Column column) {
      double[][] features = new double[width()][column.size()];
      for (int row = 0; row < column.size(); row++) {
        String label = Cells.label(column.text(row));
        for (int i = 0; i < features.length; i++) {
          double match = common.get(i).equals(label) ? 1 : 0;
          features[i][row] = seen.contains(label) ? match : Double.NaN;
        }
      }
      return features;
    }

    @Override
    public boolean isNew(String cell) {
      return !Cells.isGap(cell) && !seen.contains(Cells.label(cell));
    }
  }
}
