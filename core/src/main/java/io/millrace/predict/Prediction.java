package io.millrace.predict;

import io.millrace.job.OperatorId;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The steady state of a job at one demand and parallelism.
 *
 * @param utilisation of the bottleneck's busiest subtask
 * @param delay the 95th percentile; empty when the job is overloaded and so has no steady delay
 * @param slowestPath the operators that make up the delay, from the sink back
 */
public record Prediction(
    Rate rate,
    double utilisation,
    OperatorId bottleneck,
    Optional<Duration> delay,
    List<OperatorId> slowestPath) {

  public boolean overloaded() {
    return delay.isEmpty();
  }

  /** The highest input rate that the job keeps up with; NaN when nothing arrives to measure by. */
  public Rate capacity() {
    return new Rate(utilisation > 0 ? rate.perSecond() / utilisation : Double.NaN);
  }

  /** The delay in seconds, infinite when overloaded. */
  public double delaySeconds() {
    return delay.map(Units::seconds).orElse(Double.POSITIVE_INFINITY);
  }
}
