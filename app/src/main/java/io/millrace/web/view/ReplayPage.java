package io.millrace.web.view;

import io.millrace.job.Trace;
import io.millrace.job.Units;
import io.millrace.replay.Comparison;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A replay's result, with the load and each course as the columns of a chart.
 *
 * @param report as the command prints it
 */
public record ReplayPage(Record report, List<Double> at, List<Float> rate, List<Line> courses) {
  private static final int MOST_POINTS = 1500;

  /** At each point, the highest of the steps that it stands for. */
  record Line(String name, List<Float> slots, List<Float> delaySeconds) {}

  public static ReplayPage of(Record report, Trace load, Duration step, Comparison comparison) {
    int steps = Math.toIntExact(load.length().dividedBy(step));
    int each = (steps - 1) / MOST_POINTS + 1;
    double seconds = each * Units.seconds(step);
    List<Integer> points = IntStream.range(0, (steps - 1) / each + 1).boxed().toList();
    Function<IntToDoubleFunction, List<Float>> highest =
        value ->
            points.stream()
                .map(it -> IntStream.range(it * each, Math.min(steps, (it + 1) * each)))
                .map(it -> (float) it.mapToDouble(value).max().orElseThrow())
                .toList();
    return new ReplayPage(
        report,
        points.stream().map(it -> Seconds.of(load.start()) + it * seconds).toList(),
        highest.apply(index -> load.rateAt(index * Units.seconds(step))),
        Stream.concat(comparison.policies().stream(), comparison.baselines().stream())
            .map(
                it ->
                    new Line(
                        it.name(),
                        highest.apply(it.course()::slotsIn),
                        highest.apply(it.course()::delayAfter)))
            .toList());
  }
}
