package io.millrace.bench.prediction;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.predict.compare.Comparison;
import io.millrace.predict.compare.Quantity;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Estimate;
import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Model;
import io.millrace.predict.learn.Score;
import io.millrace.predict.learn.Score.Outcome;
import io.millrace.predict.learn.Split;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The paper's figures: each stage's and each edge's latency, on a run that no model has seen. */
final class LatencyFigures {
  /** Three polls, which is also the span of the probe's percentile. */
  static final Duration INTERVAL = Duration.ofMillis(2700);

  static final Target CALIBRATED =
      new Target("85 to 95", (ours, peer) -> Math.min(ours - 85, 95 - ours));

  /** A stage that takes longer is no longer at the mercy of caches and of the scheduler. */
  private static final double LONG_MILLIS = 0.1;

  private final List<Figure> figures = new ArrayList<>();
  private final List<Outcome> all = new ArrayList<>();
  private final List<Outcome> longStages = new ArrayList<>();
  private final Map<Quantity, List<Outcome>> runMeans = new EnumMap<>(Quantity.class);

  private LatencyFigures() {}

  static List<Figure> measure(Recorder recorder) throws IOException {
    LatencyFigures latencies = new LatencyFigures();
    for (Subject subject : Subject.ALL) {
      List<Snapshot> training = recorder.snapshots(subject, subject.training());
      List<Snapshot> both = new ArrayList<>(training);
      both.addAll(recorder.snapshots(subject, List.of(subject.test())));
      for (Quantity quantity : List.of(Quantity.EXECUTE, Quantity.TRANSMISSION)) {
        int known = new Comparison(new Recording(training), quantity, INTERVAL).data().size();
        latencies.add(
            subject, quantity, new Comparison(new Recording(both), quantity, INTERVAL), known);
      }
    }
    return latencies.withTotals();
  }

  /**
   * @param known the number of rows, from the first, that are of the training runs
   */
  private void add(Subject subject, Quantity quantity, Comparison comparison, int known) {
    Dataset training = comparison.data().select(IntStream.range(0, known).toArray());
    Dataset test =
        comparison.data().select(IntStream.range(known, comparison.data().size()).toArray());
    List<Outcome> ours = outcomes(comparison.learner(Comparison.JOB_MODEL).train(training), test);
    all.addAll(ours);
    IntStream.range(0, ours.size())
        .boxed()
        .collect(groupingBy(row -> comparison.series(known + row), mapping(ours::get, toList())))
        .values()
        .forEach(
            rows -> runMeans.computeIfAbsent(quantity, it -> new ArrayList<>()).add(sum(rows)));
    if (quantity == Quantity.EXECUTE) {
      ours.stream().filter(it -> it.actual() > LONG_MILLIS).forEach(longStages::add);
    }

    String name = "%s, %s, mean error, %%".formatted(subject.name(), word(quantity));
    double msl = error(outcomes(comparison.learner("msl").train(training), test));
    figures.add(new Figure(name, error(ours), "MSL", msl, Target.ratioAtMost(0.5)));
    // It sees the test run, so it shows how much of the error is noise from interval to interval.
    double repeated = Evaluation.of(test, Split.FOLDS, Map.of()).scores().get(0).meanErrorPercent();
    figures.add(new Figure(name, error(ours), "same as last time", repeated, Target.atMost(8)));
  }

  private List<Figure> withTotals() {
    runMeans.forEach(
        (quantity, means) ->
            figures.add(
                new Figure(
                    "Means of a whole run, " + word(quantity) + ", mean error, %",
                    error(means),
                    Target.NONE)));
    figures.add(
        new Figure(
            "Execute, stages of over 0.1 ms, mean error, %", error(longStages), Target.NONE));
    double covered = Score.of("", all).coveragePercent();
    figures.add(
        new Figure("Stage and edge latencies in their 90% interval, %", covered, CALIBRATED));
    return figures;
  }

  private static Outcome sum(List<Outcome> rows) {
    double predicted = rows.stream().mapToDouble(it -> it.estimate().value()).sum();
    double actual = rows.stream().mapToDouble(Outcome::actual).sum();
    return new Outcome(new Estimate(predicted, predicted, predicted, List.of()), actual);
  }

  private static String word(Quantity quantity) {
    return quantity.name().toLowerCase(Locale.ROOT);
  }

  static double error(List<Outcome> outcomes) {
    return Score.of("", outcomes).meanErrorPercent();
  }

  private static List<Outcome> outcomes(Model model, Dataset test) {
    return IntStream.range(0, test.size())
        .mapToObj(row -> new Outcome(model.predict(test.row(row)), test.target(row)))
        .toList();
  }
}
