package io.millrace.job;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One operator in one interval: its subtasks' counters, its JVMs, the probe and the checkpoints,
 * joined. Each {@link Metric} is a column of it.
 */
public record MetricRow(Interval interval, Operator operator) {
  public static List<MetricRow> of(Interval interval) {
    return interval.to().graph().operators().stream()
        .map(operator -> new MetricRow(interval, operator))
        .toList();
  }

  /** The operator's short name. */
  public String handle() {
    return end().graph().handle(operator.id());
  }

  Snapshot end() {
    return interval.to();
  }

  Activity activity() {
    return interval.of(operator.id());
  }

  Jvm jvm() {
    return sample().jvm();
  }

  double mean(ToDoubleFunction<Activity.Subtask> value) {
    return activity().sum(value) / activity().parallelism();
  }

  double probed(ToDoubleFunction<ProbeSample> value) {
    return sample().probe().map(value::applyAsDouble).orElse(Double.NaN);
  }

  double coreShare() {
    return interval.coreShare(operator.id());
  }

  double uptimeSeconds() {
    return sample().subtasks().get(0).clockMillis() / 1000;
  }

  double executeLatency() {
    return interval.executeLatency(operator.id());
  }

  /** The mean of the operator's inputs. */
  double transmissionLatency() {
    return IntStream.range(0, operator.entrances())
        .mapToDouble(input -> interval.transmissionLatency(operator.id(), input))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  private OperatorSample sample() {
    return end().operator(operator.id());
  }
}
