package io.millrace.predict.learn;

import java.util.List;

/** How an evaluation keeps the rows that it tests on apart from those that it learns from. */
public enum Split {
  /** For independent measurements. */
  FOLDS("10 shuffled folds"),
  /** For recordings of at least two runs: no run is both learned from and tested on. */
  RUNS("whole runs"),
  /** For one recording: its later half is predicted, in five spans, from what came before. */
  TIME("time");

  private static final int FOLD_COUNT = 10;
  private static final int SPANS = 5;

  /** More tested rows than this no longer change a score. */
  private static final int ENOUGH_TESTED = 20_000;

  private final String words;

  Split(String words) {
    this.words = words;
  }

  /** Completes "split by ...". */
  public String words() {
    return words;
  }

  List<Fold> folds(Dataset data) {
    return switch (this) {
      case FOLDS -> {
        long enough = (long) Math.ceil((double) FOLD_COUNT * ENOUGH_TESTED / data.size());
        yield Fold.shuffled(data, FOLD_COUNT).stream().limit(enough).toList();
      }
      case RUNS -> Fold.byRuns(data, FOLD_COUNT);
      case TIME -> Fold.byTime(data, SPANS);
    };
  }
}
