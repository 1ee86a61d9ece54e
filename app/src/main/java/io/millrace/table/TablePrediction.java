package io.millrace.table;

import io.millrace.error.BadInput;
import io.millrace.predict.learn.Estimate;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * New rows, each with what known measurements predict for it.
 *
 * @param inputs the columns that were learned from
 */
public record TablePrediction(
    String target, List<String> inputs, List<Row> rows, List<String> notes) {

  /**
   * One of the new rows.
   *
   * @param row its number in the file
   * @param cells as they were written, by column
   * @param extrapolates the columns whose values lie outside the measurements
   */
  public record Row(
      int row,
      Map<String, String> cells,
      double predicted,
      double low,
      double high,
      List<String> extrapolates) {}

  /** Learns the target from those columns of {@code known} that {@code asked} has too. */
  public static TablePrediction of(Table known, String target, Table asked, Learner learner) {
    Column measured = known.column(target);
    List<String> notes = new ArrayList<>();
    Map<Column, Column> askedByKnown = pair(known, measured, asked, notes);
    Measurements measurements = new Measurements(known, measured, askedByKnown.keySet());
    notes.addAll(measurements.notes());

    List<Input> inputs = measurements.inputs();
    List<Column> columns =
        inputs.stream().map(it -> askedByKnown.get(known.column(it.name()))).toList();
    IntFunction<double[]> features = measurements.encode(columns);
    Model model = learner.train(measurements.data());
    List<Row> rows =
        IntStream.range(0, asked.size())
            .parallel()
            .mapToObj(row -> row(asked, row, model.predict(features.apply(row)), inputs, columns))
            .toList();
    return new TablePrediction(
        measured.name(), inputs.stream().map(Input::name).toList(), rows, List.copyOf(notes));
  }

  private static Map<Column, Column> pair(
      Table known, Column target, Table asked, List<String> notes) {
    Map<Column, Column> pairs = new LinkedHashMap<>();
    List<Column> strangers = new ArrayList<>();
    for (Column column : asked.columns()) {
      known
          .find(column.name())
          .ifPresentOrElse(
              match -> pairs.put(match, asked.column(match.name())),
              () -> strangers.add(asked.column(column.name())));
    }
    for (Column stranger : strangers) {
      Optional<Column> meant =
          known.resembling(stranger.name()).filter(it -> !pairs.containsKey(it));
      if (meant.isPresent()) {
        throw new BadInput(
            "%s has a column '%s' that %s lacks. Did you mean '%s'? Correct its name, or remove it."
                .formatted(asked.name(), stranger.name(), known.name(), meant.get().name()));
      }
      notes.add("Left out the column '%s': %s lacks it.".formatted(stranger.name(), known.name()));
    }
    pairs.remove(target);
    pairs.values().removeIf(Column::isEmpty);
    if (pairs.isEmpty()) {
      throw new BadInput(
          "%s has no values to predict from; give it a header and some of the columns of %s: %s."
              .formatted(asked.name(), known.name(), known.columnNames()));
    }
    return pairs;
  }

  private static Row row(
      Table asked, int row, Estimate estimate, List<Input> inputs, List<Column> columns) {
    Map<String, String> cells = new LinkedHashMap<>();
    asked.columns().forEach(column -> cells.put(column.name(), column.text(row)));
    List<String> beyond = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      if (estimate.beyond().contains(input.name()) || input.isNew(columns.get(i).text(row))) {
        beyond.add(columns.get(i).name());
      }
    }
    return new Row(
        asked.line(row), cells, estimate.value(), estimate.low(), estimate.high(), beyond);
  }
}
