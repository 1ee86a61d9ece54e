package io.millrace.predict;

import io.millrace.job.Operator;

/**
 * One operator under a given inflow, as a set of queues of which the busiest decides.
 *
 * <pre>
 * utilisation  u = cost(p) × (busiest share(p) × divided inflow + broadcast inflow)
 * delay          = cost × (1 + 1.5 u / (1 - u))   service, and the 95th percentile of the wait
 *                + batch × (0.85 + u / 2)         waiting in a network buffer, then behind its batch
 *                + cost × busiest share × burst   working off a window's firing
 * </pre>
 *
 * The wait is three times Kingman's mean for half the variability of a Poisson process. A batch
 * lasts until the buffer time-out or until the buffer is full, whichever comes first.
 */
public final class Station {
  private static final double WAIT_TAIL = 1.5;
  private static final double BUFFER_TAIL = 0.85;
  private static final double BUFFER_BYTES = 32 * 1024;

  private final Operator operator;
  private final OperatorModel model;
  private final Inflow inflow;
  private final int units;
  private final double bufferTimeout;

  Station(Operator operator, OperatorModel model, Inflow inflow, int units, double bufferTimeout) {
    this.operator = operator;
    this.model = model;
    this.inflow = inflow;
    this.units = units;
    this.bufferTimeout = bufferTimeout;
  }

  public Operator operator() {
    return operator;
  }

  /** The records a second that it has to take in; NaN when unknown. */
  public double demand(int parallelism) {
    return inflow.total(parallelism);
  }

  public double busiestShare(int parallelism) {
    return model.skew().busiestShare(parallelism, units);
  }

  /** The busy share of the busiest subtask. Above 1 it falls behind; NaN is unknown. */
  public double utilisation(int parallelism) {
    double demand = demand(parallelism);
    if (demand == 0) {
      return 0;
    }
    double busiest = inflow.divided() * busiestShare(parallelism) + inflow.broadcast();
    double own = busiest * model.costAt(parallelism);
    return model.ceiling().isEmpty()
        ? own
        : Math.max(own, demand / model.ceiling().get().rate().perSecond());
  }

  /** The seconds that a record waits in the buffers that lead here. */
  double buffering(int parallelism, int producers) {
    return BUFFER_TAIL * batch(parallelism, producers);
  }

  /**
   * The seconds that a record spends here at a utilisation below 1; unknown parts count nothing.
   */
  double processing(int parallelism, int producers, double utilisation) {
    double cost = model.busyCostAt(parallelism);
    if (Double.isNaN(cost + utilisation)) {
      return 0;
    }
    return cost * (1 + WAIT_TAIL * utilisation / (1 - utilisation))
        + batch(parallelism, producers) * utilisation / 2;
  }

  /** The seconds that the busiest subtask needs for its share of some records. */
  double timeFor(double records, int parallelism) {
    double seconds = records * busiestShare(parallelism) * model.costAt(parallelism);
    return Double.isNaN(seconds) ? 0 : seconds;
  }

  /** The steady delay in seconds; infinite when it cannot keep up. */
  double delay(int parallelism, int producers) {
    double utilisation = utilisation(parallelism);
    if (utilisation >= 1) {
      return Double.POSITIVE_INFINITY;
    }
    return buffering(parallelism, producers)
        + processing(parallelism, producers, utilisation)
        + timeFor(model.burst(), parallelism);
  }

  private double batch(int parallelism, int producers) {
    if (operator.isSource()) {
      return 0;
    }
    double channelBytes = demand(parallelism) * model.recordBytes() / parallelism / producers;
    return channelBytes > 0 ? Math.min(bufferTimeout, BUFFER_BYTES / channelBytes) : bufferTimeout;
  }
}
