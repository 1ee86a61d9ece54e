package io.millrace.bench.prediction;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Learners;
import io.millrace.predict.learn.Score;
import io.millrace.predict.learn.Split;
import io.millrace.table.Measurements;
import io.millrace.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The default learner on public tables of measurements. */
final class TableFigures {
  /**
   * A table, and its columns that are results or timestamps and so no inputs.
   *
   * @param target for Storm's tables, the best of five scikit-learn 1.9 models in 10 shuffled folds
   */
  private record Case(String file, String latency, List<String> ignored, Target target) {
    static Case storm(String file, double bestKnown) {
      return new Case(file, "latency", List.of("throughput"), Target.atMost(bestKnown));
    }

    static Case flink(String file, String result) {
      return new Case(file, "avgLat", List.of(result, "jobName", "startTs", "stopTs"), Target.NONE);
    }
  }

  private static final List<Case> CASES =
      List.of(
          Case.storm("SS-I", 2.3),
          Case.storm("SS-J", 6.6),
          Case.storm("wc-wait-opennebula-c1-26aug1", 4.4),
          Case.flink("profiles2", "isBckPres"),
          Case.flink("1_ADS_24_small_new_profiles", "recTime"));

  private TableFigures() {}

  /** Measures with the tables in the folder of public data. */
  static List<Figure> measure(@Nullable Path data) {
    if (data == null) {
      System.err.println("The public tables are not measured: name their folder with --data.");
      return List.of(new Figure("public tables: mean error, %", Double.NaN, CASES.get(0).target()));
    }
    List<Figure> figures = new ArrayList<>();
    for (Case table : CASES) {
      System.err.println("Evaluating on " + table.file());
      figures.addAll(errors(table, data));
    }
    return figures;
  }

  private static List<Figure> errors(Case table, Path data) {
    Table rows = Table.read(data.resolve("tables").resolve(table.file() + ".csv"));
    Measurements measurements = Measurements.of(rows, table.latency(), table.ignored());
    Map<String, Learner> learners = new LinkedHashMap<>(Learners.all());
    learners.keySet().retainAll(List.of(Learners.DEFAULT, "msl"));
    Evaluation evaluation = Evaluation.of(measurements.data(), Split.FOLDS, learners);
    Score ours = evaluation.score(Learners.DEFAULT);
    Score msl = evaluation.score("msl");
    return List.of(
        new Figure(
            table.file() + ": mean error, %",
            ours.meanErrorPercent(),
            "MSL",
            msl.meanErrorPercent(),
            table.target()),
        new Figure(
            table.file() + ": within the 90% interval, %", ours.coveragePercent(), Target.NONE));
  }
}
