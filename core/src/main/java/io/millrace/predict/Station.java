package io.millrace.predict;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.Fit.Prior;

/**
 * One operator under a given inflow, as a set of queues of which the busiest decides.
 *
 * <pre>
 * utilisation  u = cost(p) × (busiest share(p) × divided inflow + broadcast inflow)
 * execute        = cost
 * transmission   = batch / 2                      waiting in a network buffer
 *                + batch × u / 4                  then behind the rest of its batch
 *                + cost × u / (1 - u) / 2         then in the queue
 * delay          = execute + 1.7 × in buffer + 2 × behind batch + 3 × in queue
 *                + cost × busiest share × burst   working off a window's firing
 * </pre>
 *
 * Execute and transmission are means, and the delay is the 95th percentile. The time in the queue
 * is Kingman's for half the variability of a Poisson process. {@link Buffers} gives the batch. Each
 * term has a weight, which starts as above and is then learned from the probe.
 */
public final class Station {
  /** Of a record's own work, and of finding the operator's code and the subtask's data cold. */
  static final Fit EXECUTE = Fit.from(Prior.UNKNOWN, Prior.NONE, Prior.NONE);

  /** Within one run the flush timers keep their phases, which would pass for another weight. */
  private static final Prior HALF_A_BATCH = new Prior(1, 10);

  /** Of the waits, with the part of the queue that keys cause apart, and of a fixed time. */
  static final Fit TRANSMISSION =
      Fit.from(HALF_A_BATCH, Prior.loose(1), Prior.loose(1), Prior.loose(1), Prior.NONE);

  static final Fit DELAY = Fit.from(Prior.firm(1), Prior.firm(1.7), Prior.firm(2), Prior.firm(3));

  private static final double TAIL = 0.05;

  /** The pause after which a record finds the processor's caches half cold. */
  private static final double COOLING_SECONDS = 0.01;

  private final Operator operator;
  private final JobModel job;
  private final OperatorModel model;
  private final Correction.Stage learned;
  private final Fit delay;
  private final Inflow inflow;
  private final int units;
  private final Buffers buffers;
  private final CoreLoad cores;

  /**
   * How full the cluster's cores are.
   *
   * @param computes whether this operator's busy time is processor time
   */
  record CoreLoad(double utilisation, boolean computes) {
    static final CoreLoad NONE = new CoreLoad(0, false);
  }

  Station(Operator operator, JobModel job, Inflow inflow, Buffers buffers, CoreLoad cores) {
    this.operator = operator;
    this.job = job;
    this.inflow = inflow;
    this.buffers = buffers;
    this.cores = cores;
    model = job.operator(operator.id());
    learned = job.correction().stage(operator.id());
    delay = job.correction().delay();
    units = job.units(operator);
  }

  /** The same, as the operator that does most of the work on cores that are so full. */
  Station heldTo(CoreLoad full) {
    return new Station(operator, job, inflow, buffers, full);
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
    double own = Math.max(ownUtilisation(parallelism), cores.utilisation());
    return model.ceiling().isEmpty()
        ? own
        : Math.max(own, demand / model.ceiling().get().rate().perSecond());
  }

  /** Whether the cluster's cores are fuller than its busiest subtask. */
  boolean isShortOfCores(int parallelism) {
    return cores.utilisation() > ownUtilisation(parallelism);
  }

  /** The mean seconds that a record runs here; NaN when unknown. */
  double execute(int parallelism) {
    return learned.execute().learned()
        ? learned.execute().at(executeTerms(parallelism))
        : model.busyCostAt(parallelism);
  }

  /** The mean seconds that a record takes to get here; infinite when it cannot keep up. */
  double transmission(int parallelism, double batch) {
    return utilisation(parallelism) >= 1
        ? Double.POSITIVE_INFINITY
        : learned.transmission().at(transmissionTerms(parallelism, batch));
  }

  /** The seconds that a record waits in the buffers that lead here. */
  double buffering(int parallelism, Parallelism producers) {
    return delay.weight(1) * inBuffer(parallelism, producers);
  }

  /**
   * The seconds that a record spends here at a utilisation below 1; unknown parts count nothing.
   */
  double processing(int parallelism, Parallelism producers, double utilisation) {
    double[] terms = delayTerms(parallelism, producers, utilisation);
    terms[1] = 0;
    double seconds = delay.at(terms);
    return Double.isNaN(seconds) ? 0 : seconds;
  }

  /** The seconds that the busiest subtask needs for its share of some records. */
  double timeFor(double records, int parallelism) {
    double seconds = records * busiestShare(parallelism) * model.costAt(parallelism);
    return Double.isNaN(seconds) ? 0 : seconds;
  }

  /** The steady delay in seconds; infinite when it cannot keep up. */
  double delay(int parallelism, Parallelism producers) {
    double utilisation = utilisation(parallelism);
    if (utilisation >= 1) {
      return Double.POSITIVE_INFINITY;
    }
    return buffering(parallelism, producers)
        + processing(parallelism, producers, utilisation)
        + timeFor(model.burst(), parallelism);
  }

  double[] executeTerms(int parallelism) {
    double whileWarm = demand(parallelism) * COOLING_SECONDS;
    return new double[] {1, 1 / (1 + whileWarm), 1 / (1 + whileWarm / parallelism)};
  }

  /** Only the busiest subtask's share of the records finds its queue. The others share the rest. */
  double[] transmissionTerms(int parallelism, double batch) {
    double share = busiestShare(parallelism);
    double busiest = utilisation(parallelism);
    double others = parallelism == 1 ? 0 : busiest * (1 - share) / share / (parallelism - 1);
    double queue =
        share * inQueue(parallelism, busiest) + (1 - share) * inQueue(parallelism, others);
    double byChance = byChance(parallelism);
    return new double[] {
      batch / 2,
      batch * (share * busiest + (1 - share) * others) / 4,
      queue * (1 - byChance),
      queue * byChance,
      1
    };
  }

  double[] delayTerms(int parallelism, Parallelism producers, double utilisation) {
    Fit waits = learned.transmission();
    double byChance = byChance(parallelism);
    double variability = waits.weight(2) * (1 - byChance) + waits.weight(3) * byChance;
    return new double[] {
      execute(parallelism),
      inBuffer(parallelism, producers),
      waits.weight(1) * batch(parallelism, producers) * utilisation / 4,
      variability * inQueue(parallelism, utilisation) * tail(parallelism)
    };
  }

  /** How long records gather in one buffer on the way here, in seconds. */
  double batch(int parallelism, Parallelism producers) {
    return buffers.batch(parallelism, busiestShare(parallelism), producers);
  }

  /** The same, for the records of one input. */
  double batchOn(int input, Parallelism all) {
    int parallelism = all.get(operator.id());
    return buffers.batch(input, parallelism, busiestShare(parallelism), all);
  }

  /** Keys pick a subtask's records at random, which makes even a steady stream vary this much. */
  private double byChance(int parallelism) {
    return operator.isFedBy(Edge.Kind.HASH) ? 1 - busiestShare(parallelism) : 0;
  }

  /** When one subtask alone has a long queue, the job's slowest 5% reach less far into its tail. */
  private double tail(int parallelism) {
    return model.skew().hot() > TAIL ? 1 - Math.log(busiestShare(parallelism)) / Math.log(TAIL) : 1;
  }

  private double inBuffer(int parallelism, Parallelism producers) {
    Fit waits = learned.transmission();
    return waits.weight(0) * batch(parallelism, producers) / 2 + waits.weight(4);
  }

  private double inQueue(int parallelism, double utilisation) {
    return utilisation >= 1
        ? Double.POSITIVE_INFINITY
        : model.busyCostAt(parallelism) * utilisation / (1 - utilisation) / 2;
  }

  /** Subtasks that compute slow each other by sharing cores, which the core load already counts. */
  private double ownUtilisation(int parallelism) {
    int contending =
        cores.computes() ? Math.min(parallelism, model.contention().lowest()) : parallelism;
    return (inflow.divided() * busiestShare(parallelism) + inflow.broadcast())
        * model.costAt(contending);
  }
}
