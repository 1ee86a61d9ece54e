package io.millrace.cli.predict;

import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Influence;
import io.millrace.predict.learn.Score;
import java.util.List;

/**
 * The models compared on one target, of a table or of a recorded job.
 *
 * @param models the default first
 */
record EvaluationReport(
    String target,
    String split,
    int rows,
    int testedRows,
    List<Score> models,
    List<Influence> influences,
    List<String> notes) {

  static EvaluationReport of(String target, Evaluation evaluation, List<String> notes) {
    return new EvaluationReport(
        target,
        evaluation.split().words(),
        evaluation.rows(),
        evaluation.tested(),
        evaluation.scores(),
        evaluation.influences(),
        notes);
  }
}
