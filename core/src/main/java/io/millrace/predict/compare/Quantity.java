package io.millrace.predict.compare;

import io.millrace.job.Metric;
import io.millrace.job.MetricRow;
import io.millrace.job.Operator;
import io.millrace.predict.Outlook;
import io.millrace.predict.learn.Estimate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the models can be asked to predict. All but the last need the probe. */
public enum Quantity {
  EXECUTE(Metric.EXECUTE_LATENCY_MS),
  TRANSMISSION(Metric.TRANSMISSION_LATENCY_MS),
  DELAY(Metric.DELAY_P95_MS),
  BUSY(Metric.BUSY_MS_PER_RECORD);

  private final Metric metric;

  Quantity(Metric metric) {
    this.metric = metric;
  }

  public String column() {
    return metric.column();
  }

  /** In milliseconds: one for each edge into the operator, or one for the operator itself. */
  double[] measured(MetricRow row) {
    Operator operator = row.operator();
    DoubleStream values =
        this == TRANSMISSION
            ? IntStream.range(0, operator.entrances())
                .mapToDouble(in -> 1000 * row.interval().transmissionLatency(operator.id(), in))
            : DoubleStream.of(metric.of(row));
    return values.toArray();
  }

  /** In seconds, for a job that is not overloaded. */
  Estimate predicted(Outlook outlook, Operator operator, int edge) {
    return switch (this) {
      case EXECUTE -> outlook.execute(operator);
      case TRANSMISSION -> outlook.transmission(operator, edge);
      case DELAY -> outlook.delay().orElseThrow();
      case BUSY -> outlook.busyTime(operator);
    };
  }
}
