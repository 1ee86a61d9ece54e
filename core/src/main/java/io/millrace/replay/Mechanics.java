package io.millrace.replay;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.predict.Skew;
import java.util.function.IntToDoubleFunction;

/**
 * The truth about a simulated operator, which the control loop has to find out from its metrics.
 *
 * @param cost the busy seconds that a record takes, by parallelism
 * @param fetchCost the seconds that a reader needs to get a record, which do not count as busy
 * @param cap the records a second that something outside the job allows
 * @param inputShare its share of its producers' output; for a source, of the job's load
 * @param units its key groups or partitions; 0 when records are dealt out one by one
 * @param windowSeconds how long it collects its output before it emits it all; 0 for no window
 */
public record Mechanics(
    IntToDoubleFunction cost,
    double fetchCost,
    double cap,
    double selectivity,
    double inputShare,
    int units,
    Skew skew,
    double windowSeconds,
    double recordBytes) {

  /** An operator that scales linearly, as far as its units and its skew let it. */
  public static Mechanics linear(
      double recordsPerSecond, double selectivity, int units, Skew skew) {
    return new Mechanics(
        subtasks -> 1 / recordsPerSecond,
        0,
        Double.POSITIVE_INFINITY,
        selectivity,
        1,
        units,
        skew,
        0,
        0);
  }

  /** The records a second that it can take in, which its busiest subtask decides. */
  double capacity(int subtasks) {
    return Math.min(cap, uncapped(subtasks));
  }

  double uncapped(int subtasks) {
    return 1
        / (Math.max(cost.applyAsDouble(subtasks), fetchCost) * skew.busiestShare(subtasks, units));
  }

  /** Deals out key groups in ranges and partitions in turn, as Flink does. The first is busiest. */
  double[] shares(Operator operator, int subtasks) {
    int dealt = units == 0 ? subtasks : units;
    boolean keyed = operator.isFedBy(Edge.Kind.HASH);
    double[] shares = new double[subtasks];
    for (int unit = 0; unit < dealt; unit++) {
      shares[keyed ? unit * subtasks / dealt : unit % subtasks]++;
    }
    double busiest = skew.busiestShare(subtasks, units);
    double perUnit = (1 - busiest) / Math.max(1, dealt - shares[0]);
    for (int i = 0; i < subtasks; i++) {
      shares[i] = i == 0 ? busiest : shares[i] * perUnit;
    }
    return shares;
  }
}
