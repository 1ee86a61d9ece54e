package io.millrace.predict.compare;

import io.millrace.job.Interval;
import io.millrace.job.Metric;
import io.millrace.job.MetricRow;
import io.millrace.job.Recording;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Influence;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Learners;
import io.millrace.predict.learn.Score;
import io.millrace.predict.learn.Split;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One quantity of a recorded job as data, and the models that compete on it.
 *
 * <p>A row has the catalogue's inputs and then its own number. By that the learners here find its
 * stage and its interval; no model gets to see it. Intervals right after a start or with a
 * saturated subtask are left out for all alike, because they have no steady latency.
 */
public final class Comparison {
  /** The name of the job model among the others. */
  public static final String JOB_MODEL = "queueing";

  private static final String NUMBER = "row";

  /** A measurement of a stage, or of one edge into it. */
  record Case(MetricRow row, int edge, String run, String series) {}

  private final Recording recording;
  private final Quantity quantity;
  private final List<Case> cases = new ArrayList<>();
  private final Dataset data;

  /**
   * Cuts a recording into rows.
   *
   * @param interval the shortest time that a row covers
   */
  public Comparison(Recording recorded, Quantity quantity, Duration interval) {
    this.quantity = quantity;
    recording = recorded.ofNewestVersion();
    Stream<String> inputs = Metric.inputs().stream().map(Metric::column);
    Dataset.Builder rows = Dataset.withFeatures(Stream.concat(inputs, Stream.of(NUMBER)).toList());
    for (Interval each : recording.intervals(interval)) {
      if (!each.cold() && !each.saturated()) {
        MetricRow.of(each).forEach(row -> add(row, rows));
      }
    }
    data = rows.build();
  }

  /** Run after run, oldest first. */
  public Dataset data() {
    return data;
  }

  /** The stage or the edge that a row of the data is of. */
  public String series(int row) {
    return cases.get(row).series();
  }

  /** How many intervals the rows come from. */
  public long intervals() {
    return cases.stream().map(it -> it.row().interval().to().at()).distinct().count();
  }

  /** The job model, or a general learner that is trained on each stage by itself. */
  public Learner learner(String name) {
    return name.equals(JOB_MODEL)
        ? new JobModelLearner(recording, cases, quantity)
        : new StageByStage(Learners.named(name), cases);
  }

  /**
   * Tests every model on whole runs that it has not seen or, with one run, on the future. The job
   * model comes first; the influences are those on the default learner, which sees every metric.
   *
   * @throws IllegalArgumentException if there are too few rows to split
   */
  public Evaluation evaluate() {
    Map<String, Learner> learners = new LinkedHashMap<>();
    Learners.all().keySet().forEach(name -> learners.put(name, learner(name)));
    learners.put(JOB_MODEL, learner(JOB_MODEL));
    Evaluation all =
        Evaluation.of(data, data.runs().size() > 1 ? Split.RUNS : Split.TIME, learners);
    List<Score> scores =
        all.scores().stream()
            .sorted(Comparator.comparing(score -> !score.model().equals(JOB_MODEL)))
            .toList();
    return new Evaluation(
        all.split(), all.rows(), all.tested(), scores, ofMetrics(all.influences()));
  }

  /** A row's number matters only because it picks the stage, so the metrics share all of it. */
  private static List<Influence> ofMetrics(List<Influence> all) {
    List<Influence> metrics = all.stream().filter(it -> !it.feature().equals(NUMBER)).toList();
    double total = metrics.stream().mapToDouble(Influence::sharePercent).sum();
    return metrics.stream()
        .map(it -> new Influence(it.feature(), 100 * it.sharePercent() / total))
        .toList();
  }

  static int numberOf(double[] features) {
    return (int) features[features.length - 1];
  }

  private void add(MetricRow row, Dataset.Builder rows) {
    String run = row.interval().to().deployment().runningSince().toString();
    double[] targets = quantity.measured(row);
    for (int edge = 0; edge < targets.length; edge++) {
      if (targets[edge] > 0) {
        DoubleStream inputs = Metric.inputs().stream().mapToDouble(metric -> metric.of(row));
        double[] features = DoubleStream.concat(inputs, DoubleStream.of(cases.size())).toArray();
        String series = row.handle() + "/" + edge;
        rows.add(features, targets[edge], run, series);
        cases.add(new Case(row, edge, run, series));
      }
    }
  }
}
