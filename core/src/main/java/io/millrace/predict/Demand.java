package io.millrace.predict;

import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Rate;
import java.util.HashMap;
import java.util.Map;

/** The records a second that arrive at each of a job's sources. */
public record Demand(Map<OperatorId, Double> sources) {
  public Demand {
    sources = Map.copyOf(sources);
  }

  /** What the sources read during an interval. */
  public static Demand takenIn(Interval interval) {
    Map<OperatorId, Double> rates = new HashMap<>();
    for (Operator operator : interval.to().graph().operators()) {
      if (operator.isSource()) {
        rates.put(operator.id(), interval.of(operator.id()).in());
      }
    }
    return new Demand(rates);
  }

  /** NaN for a source whose rate is unknown. */
  public double at(OperatorId source) {
    return sources.getOrDefault(source, Double.NaN);
  }

  public Rate total() {
    double total = 0;
    for (double rate : sources.values()) {
      total += rate;
    }
    return new Rate(total);
  }

  /** The higher of the two rates at each source. */
  public Demand orAtLeast(Demand other) {
    Map<OperatorId, Double> higher = new HashMap<>(sources);
    other.sources.forEach((source, rate) -> higher.merge(source, rate, Math::max));
    return new Demand(higher);
  }

  public Demand times(double factor) {
    Map<OperatorId, Double> scaled = new HashMap<>(sources);
    scaled.replaceAll((source, rate) -> rate * factor);
    return new Demand(scaled);
  }
}
