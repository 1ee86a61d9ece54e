package io.millrace.cli.replay;

import io.millrace.job.Trace;
import io.millrace.job.Units;
import io.millrace.replay.Comparison;
import io.millrace.replay.Course;
import io.millrace.replay.Tuning;
import io.millrace.scale.Goal;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The result of a replay. The components' names are those of the JSON document.
 *
 * @param peakRate in records a second
 */
record ReplayReport(
    String job,
    String start,
    double seconds,
    double peakRate,
    double sloSeconds,
    int budgetPerDay,
    List<Row> policies,
    List<Row> baselines,
    List<Tuned> tuning) {

  /** The cost is NaN without a price. */
  record Row(
      String name,
      double slotHours,
      double waste,
      double latePercent,
      double worstDelaySeconds,
      int rescales,
      double rescalesPerDay,
      double cost) {}

  /** How the settings fared on the last third of the load, which the search did not see. */
  record Tuned(boolean heldUp, Row before, Row after) {}

  static ReplayReport of(
      String job, Trace load, Goal goal, Comparison comparison, int slotsEach, double price) {
    BiFunction<String, Course, Row> row =
        (name, course) ->
            new Row(
                name,
                course.slotHours(),
                course.waste(),
                100 * course.lateShare(),
                Units.seconds(course.worstDelay()),
                course.rescales(),
                course.rescalesPerDay(),
                price * course.machineHours(slotsEach));
    return new ReplayReport(
        job,
        load.start().toString(),
        Units.seconds(load.length()),
        load.peak().perSecond(),
        Units.seconds(goal.bound()),
        goal.rescalesPerDay(),
        comparison.policies().stream().map(it -> row.apply(it.name(), it.course())).toList(),
        comparison.baselines().stream().map(it -> row.apply(it.name(), it.course())).toList(),
        comparison.tunings().stream().map(it -> tuned(it, row)).toList());
  }

  private static Tuned tuned(Tuning tuning, BiFunction<String, Course, Row> row) {
    return new Tuned(
        tuning.heldUp(),
        row.apply(tuning.start().toString(), tuning.before()),
        row.apply(tuning.found().toString(), tuning.after()));
  }
}
