package io.millrace.predict.learn;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A division of rows into those to learn from and those to test on. Neither part is ever empty, so
 * data that cannot be divided has no folds.
 */
record Fold(Dataset data, IntPredicate isTested) {
  /** Each row is tested in one of {@code count} folds, chosen at random. */
  static List<Fold> shuffled(Dataset data, int count) {
    int[] places = Draw.shuffled(data.size());
    return dealt(data, count, row -> places[row]);
  }

  /** Each run is tested, whole, in one of at most {@code count} folds. */
  static List<Fold> byRuns(Dataset data, int count) {
    Map<String, Integer> places = new HashMap<>();
    data.runs().forEach(run -> places.put(run, places.size()));
    return dealt(data, count, row -> places.getOrDefault(data.run(row), 0));
  }

  /** The later half is tested in {@code count} spans, each after learning from all before it. */
  static List<Fold> byTime(Dataset data, int count) {
    IntUnaryOperator start = span -> (int) ((long) data.size() * (count + span) / (2L * count));
    return divided(
        IntStream.range(0, count)
            .mapToObj(
                span -> {
                  int[] past = IntStream.range(0, start.applyAsInt(span + 1)).toArray();
                  return new Fold(data.select(past), row -> row >= start.applyAsInt(span));
                })
            .toList());
  }

  Dataset training() {
    return data.select(rows(isTested.negate()));
  }

  Dataset test() {
    return data.select(testedRows());
  }

  /** Counted as in the data that was divided. */
  int[] testedRows() {
    return rows(isTested);
  }

  private int[] rows(IntPredicate wanted) {
    return IntStream.range(0, data.size()).filter(wanted).toArray();
  }

  private static List<Fold> dealt(Dataset data, int count, IntUnaryOperator place) {
    return divided(
        IntStream.range(0, count)
            .mapToObj(fold -> new Fold(data, row -> place.applyAsInt(row) % count == fold))
            .toList());
  }

  private static List<Fold> divided(List<Fold> folds) {
    return folds.stream()
        .filter(fold -> fold.testedRows().length > 0 && fold.testedRows().length < fold.data.size())
        .toList();
  }
}
