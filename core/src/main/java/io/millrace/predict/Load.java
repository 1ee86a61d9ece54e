package io.millrace.predict;

import static java.util.Objects.requireNonNull;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What has recently arrived at a job's sources: records read plus the growth of the backlog. So it
 * stays the true demand both while the job falls behind and while it catches up.
 */
public final class Load {
  private final Map<OperatorId, Arrivals> sources = new HashMap<>();

  Load(JobGraph graph, Map<OperatorId, Double> usualRates) {
    for (Operator operator : graph.operators()) {
      if (operator.isSource()) {
        sources.put(operator.id(), new Arrivals(usualRates.getOrDefault(operator.id(), 0.0)));
      }
    }
  }

  /** In the newest interval alone. */
  public Demand latest() {
    return each(Arrivals::latest);
  }

  /** The present demand, with single outliers left out. */
  public Demand level() {
    return each(Arrivals::level);
  }

  /** Where a steady rise leads, but no more than half as much again. */
  public Demand ahead(Duration horizon) {
    double seconds = Units.seconds(horizon);
    return each(it -> it.level() + Math.min(it.trend() * seconds, it.level() / 2));
  }

  /** The highest demand of the recent past. */
  public Demand peak(Duration window) {
    return each(it -> it.peak(Units.seconds(window)));
  }

  /** The typical demand, leaving out times when a source had stopped. */
  public Demand usual() {
    return each(Arrivals::usual);
  }

  /** Whether sources that usually bring most of the input have all but stopped. */
  public boolean stopped() {
    double missing = each(it -> it.stopped() ? it.usual() : 0).total().perSecond();
    return missing >= usual().total().perSecond() / 2;
  }

  Arrivals at(OperatorId source) {
    return requireNonNull(sources.get(source));
  }

  private Demand each(ToDoubleFunction<Arrivals> rate) {
    Map<OperatorId, Double> rates = new HashMap<>();
    sources.forEach((id, arrivals) -> rates.put(id, rate.applyAsDouble(arrivals)));
    return new Demand(rates);
  }
}
