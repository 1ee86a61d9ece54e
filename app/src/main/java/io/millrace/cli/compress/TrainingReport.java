package io.millrace.cli.compress;

import io.millrace.agent.train.Outcome;
import io.millrace.agent.train.ServiceTimes;
import io.millrace.agent.train.Training;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code train-compression} prints.
 *
 * @param curve one point for each episode of the training
 * @param comparison on stretches of the load that the training did not see
 */
record TrainingReport(
    String workload,
    String design,
    double sloSeconds,
    String agent,
    ServiceTimes serviceNanos,
    List<Point> curve,
    List<Row> comparison) {
  record Point(int episode, double reward, double keptPercent, double stateBytes) {}

  record Row(
      String controller,
      boolean safe,
      double keptPercent,
      double stateBytes,
      double worstLatencySeconds) {}

  static TrainingReport of(String workload, Path file, Training training, Training.Result result) {
    List<Point> curve = new ArrayList<>();
    for (Training.Lesson lesson : result.curve()) {
      Outcome outcome = lesson.outcome();
      curve.add(
          new Point(
              curve.size() + 1, lesson.reward(), outcome.keptPercent(), outcome.stateBytes()));
    }
    List<Row> rows = new ArrayList<>();
    result
        .comparison()
        .forEach(
            (name, outcome) ->
                rows.add(
                    new Row(
                        name,
                        outcome.isSafe(),
                        outcome.keptPercent(),
                        outcome.stateBytes(),
                        outcome.worstLatency() / 1000)));
    return new TrainingReport(
        workload,
        training.design().toString(),
        training.bound().toNanos() / 1e9,
        file.toString(),
        result.times(),
        curve,
        rows);
  }
}
