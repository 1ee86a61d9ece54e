package io.millrace.bench.prediction;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.predict.compare.Comparison;
import io.millrace.predict.compare.Quantity;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Estimate;
import io.millrace.predict.learn.Model;
import io.millrace.predict.learn.Score;
import io.millrace.predict.learn.Score.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
  private final List<Outcome> firstEdges = new ArrayList<>();

  /**
   * One quantity of the training runs and of the test run that follows them.
   *
   * @param known the number of rows, from the first, that are of the training runs
   */
  private record Rows(JobGraph graph, Comparison comparison, int known) {
    Dataset training() {
      return comparison.data().select(IntStream.range(0, known).toArray());
    }

    Dataset test() {
      return comparison.data().select(IntStream.range(known, comparison.data().size()).toArray());
    }

    List<Outcome> tested(String learner, Dataset learned) {
      Model model = comparison.learner(learner).train(learned);
      Dataset test = test();
      return IntStream.range(0, test.size())
          .mapToObj(row -> new Outcome(model.predict(test.row(row)), test.target(row)))
          .toList();
    }

    /** Whether a tested edge has no flush timer before its own. */
    boolean leavesSource(int row) {
      String handle = comparison.series(known + row).split("/", -1)[0];
      List<Edge> inputs = graph.find(handle).get(0).inputs();
      return inputs.size() == 1 && graph.operator(inputs.get(0).from()).isSource();
    }

    /** Each stage's or edge's mean over the whole test run. */
    List<Outcome> means(List<Outcome> rows) {
      return IntStream.range(0, rows.size())
          .boxed()
          .collect(groupingBy(row -> comparison.series(known + row), mapping(rows::get, toList())))
          .values()
          .stream()
          .map(LatencyFigures::sum)
          .toList();
    }
  }

  private LatencyFigures() {}

  /**
   * @param condition is added to each figure's name
   */
  static List<Figure> measure(Recorder recorder, List<Subject> subjects, String condition)
      throws IOException {
    LatencyFigures latencies = new LatencyFigures();
    for (Subject subject : subjects) {
      List<Snapshot> training = recorder.snapshots(subject, subject.training());
      List<Snapshot> both = new ArrayList<>(training);
      both.addAll(recorder.snapshots(subject, List.of(subject.test())));
      for (Quantity quantity : List.of(Quantity.EXECUTE, Quantity.TRANSMISSION)) {
        int known = new Comparison(new Recording(training), quantity, INTERVAL).data().size();
        Rows rows =
            new Rows(
                both.get(0).graph(),
                new Comparison(new Recording(both), quantity, INTERVAL),
                known);
        latencies.add(subject.name() + condition, quantity, rows);
      }
    }
    return latencies.withTotals(condition);
  }

  private void add(String subject, Quantity quantity, Rows rows) {
    List<Outcome> ours = rows.tested(Comparison.JOB_MODEL, rows.training());
    List<Outcome> msl = rows.tested("msl", rows.training());
    all.addAll(ours);
    if (quantity == Quantity.EXECUTE) {
      ours.stream().filter(it -> it.actual() > LONG_MILLIS).forEach(longStages::add);
    } else {
      IntStream.range(0, ours.size())
          .filter(rows::leavesSource)
          .mapToObj(ours::get)
          .forEach(firstEdges::add);
    }

    String name = subject + ", " + quantity.name().toLowerCase(Locale.ROOT);
    String byRow = name + ", mean error, %";
    figures.add(new Figure(byRow, error(ours), "MSL", error(msl), Target.ratioAtMost(0.5)));
    // Trained on the very rows that it is tested on, it shows how much of the error is their noise.
    double noise = error(rows.tested(Comparison.JOB_MODEL, rows.test()));
    figures.add(new Figure(byRow, error(ours), "fitted to the test", noise, Target.atMost(8)));
    figures.add(
        new Figure(
            name + ", error of the run's means, %",
            error(rows.means(ours)),
            "MSL",
            error(rows.means(msl)),
            Target.NONE));
  }

  private List<Figure> withTotals(String condition) {
    if (!longStages.isEmpty()) {
      String name = "Execute, stages of over 0.1 ms, mean error, %";
      figures.add(new Figure(name, error(longStages), Target.NONE));
    }
    String first = "Transmission" + condition + ", edges from a source, mean error, %";
    figures.add(new Figure(first, error(firstEdges), Target.NONE));
    String name = "Stage and edge latencies" + condition + " in their 90% interval, %";
    figures.add(new Figure(name, Score.of("", all).coveragePercent(), CALIBRATED));
    return figures;
  }

  private static Outcome sum(List<Outcome> rows) {
    double predicted = rows.stream().mapToDouble(it -> it.estimate().value()).sum();
    double actual = rows.stream().mapToDouble(Outcome::actual).sum();
    return new Outcome(new Estimate(predicted, predicted, predicted, List.of()), actual);
  }

  static double error(List<Outcome> outcomes) {
    return Score.of("", outcomes).meanErrorPercent();
  }
}
