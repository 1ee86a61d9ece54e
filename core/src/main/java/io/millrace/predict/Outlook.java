package io.millrace.predict;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.predict.learn.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@link Prediction} with its 90% intervals and with what it has to guess. Times are seconds.
 *
 * <p>An interval starts from how far the model has missed on this job, and widens with the distance
 * from what was seen.
 */
public final class Outlook {
  /** Margins, as logarithms, for as long as no misses have been measured. */
  private static final double ASSUMED_FOR_CAPACITY = 0.1;

  private static final double ASSUMED_FOR_TIMES = 0.35;

  /** How much a margin grows for each factor of e beyond what was seen. */
  private static final double PER_DISTANCE = 0.08;

  /** The 95th percentile of a normal distribution over the deviation of a uniform one. */
  private static final double PHASE = 1.645 / Math.sqrt(12);

  /** A rate this close to one that was seen is no extrapolation. */
  private static final double SAME_RATE = 1.1;

  /** The busy time of a record that is quicker than this may be mostly that of waking up. */
  private static final double QUICK_SECONDS = 0.0005;

  private final Network network;
  private final Parallelism parallelism;
  private final Prediction prediction;
  private final Correction correction;
  private final JobGraph graph;

  public Outlook(Network network, Parallelism parallelism) {
    this.network = network;
    this.parallelism = parallelism;
    prediction = network.predict(parallelism);
    correction = network.model().correction();
    graph = network.model().graph();
  }

  public Network network() {
    return network;
  }

  public Parallelism parallelism() {
    return parallelism;
  }

  public Prediction prediction() {
    return prediction;
  }

  /** Whether the delay and its interval rest on measured delays, and not on formulas alone. */
  public boolean delayIsCalibrated() {
    return correction.delay().learned();
  }

  /** Whether it is the cluster's cores that bound the capacity, and not a number of subtasks. */
  public boolean isShortOfCores() {
    OperatorId id = prediction.bottleneck();
    return network.station(id).isShortOfCores(parallelism.get(id));
  }

  /**
   * The highest input rate that the job keeps up with. The interval has no upper end when the
   * bottleneck is quick and was never loaded: records get far cheaper once they come in batches.
   */
  public Estimate capacity() {
    double capacity = prediction.capacity().perSecond();
    Estimate estimate = within(capacity, utilisationMargin(capacity));
    boolean neverLoaded = correction.highestRate() < CorrectionLearner.LOADED * capacity;
    boolean quick = network.model().operator(prediction.bottleneck()).cost() < QUICK_SECONDS;
    return neverLoaded && quick
        ? new Estimate(capacity, estimate.low(), Double.POSITIVE_INFINITY, estimate.beyond())
        : estimate;
  }

  /**
   * The 95th percentile from end to end; empty when the job is overloaded. The interval has no
   * upper end when the job might be.
   */
  public Optional<Estimate> delay() {
    if (prediction.overloaded()) {
      return Optional.empty();
    }
    double delay = prediction.delaySeconds();
    double margin = Math.max(correction.delay().miss().margin(ASSUMED_FOR_TIMES), phases() / delay);
    double load = Math.exp(utilisationMargin(prediction.rate().perSecond()));
    double down = Math.hypot(margin, Math.log(delayUnder(1 / load) / delay));
    double up = Math.hypot(margin, Math.log(delayUnder(load) / delay));
    return Optional.of(
        new Estimate(delay, delay * Math.exp(-down), delay * Math.exp(up), extrapolations()));
  }

  /** The mean time that a record runs in an operator. */
  public Estimate execute(Operator operator) {
    double seconds = network.station(operator.id()).execute(parallelism.get(operator.id()));
    return within(seconds, stage(operator).execute().miss().margin(ASSUMED_FOR_TIMES));
  }

  /** The mean time that a record takes to an operator; infinite when that is overloaded. */
  public Estimate transmission(Operator operator) {
    return transmissionIn(batch(operator.id()), operator);
  }

  /** The same, by one of its inputs. */
  public Estimate transmission(Operator operator, int input) {
    return transmissionIn(network.station(operator.id()).batchOn(input, parallelism), operator);
  }

  private Estimate transmissionIn(double batch, Operator operator) {
    double seconds =
        network.station(operator.id()).transmission(parallelism.get(operator.id()), batch);
    return within(seconds, stage(operator).transmission().miss().margin(ASSUMED_FOR_TIMES));
  }

  /** The time that a record keeps an operator busy, which includes receiving it. */
  public Estimate busyTime(Operator operator) {
    OperatorModel model = network.model().operator(operator.id());
    double margin = Math.max(ASSUMED_FOR_TIMES, correction.capacity().margin(0));
    return within(model.busyCostAt(parallelism.get(operator.id())), margin);
  }

  /** The conditions that the job has not been seen under, in words. */
  public List<String> extrapolations() {
    List<String> beyond = new ArrayList<>();
    if (prediction.rate().perSecond() > SAME_RATE * correction.highestRate()) {
      beyond.add("the highest rate seen is " + new Rate(correction.highestRate()));
    }
    for (Operator operator : graph.operators()) {
      Correction.Stage seen = stage(operator);
      if (unseenFactor(operator) > 1) {
        String most = Units.count(seen.mostSubtasks(), "subtask");
        beyond.add(
            "%s was seen with %s"
                .formatted(
                    graph.handle(operator.id()),
                    seen.fewestSubtasks() == seen.mostSubtasks()
                        ? most
                        : seen.fewestSubtasks() + " to " + most));
      }
    }
    return beyond;
  }

  private double utilisationMargin(double rate) {
    double distance =
        Math.hypot(
            Math.log(Math.max(1, rate / Math.max(1, correction.highestRate()))),
            Math.log(unseenFactor(graph.operator(prediction.bottleneck()))));
    return Math.hypot(correction.capacity().margin(ASSUMED_FOR_CAPACITY), PER_DISTANCE * distance);
  }

  /** By what factor an operator's parallelism lies outside the range seen; 1 within it. */
  private double unseenFactor(Operator operator) {
    Correction.Stage seen = stage(operator);
    double subtasks = parallelism.get(operator.id());
    return seen.mostSubtasks() == 0
        ? 1
        : Math.max(1, Math.max(subtasks / seen.mostSubtasks(), seen.fewestSubtasks() / subtasks));
  }

  /**
   * Each task flushes its buffers on its own timer. So a record's wait at a hop depends on how two
   * timers stand to each other, which every restart draws anew.
   */
  private double phases() {
    double squares = 0;
    for (OperatorId id : prediction.slowestPath()) {
      squares += batch(id) * batch(id);
    }
    return PHASE * Math.sqrt(squares);
  }

  private double delayUnder(double factor) {
    return network.model().predict(network.demand().times(factor), parallelism).delaySeconds();
  }

  private Estimate within(double value, double margin) {
    return new Estimate(
        value, value * Math.exp(-margin), value * Math.exp(margin), extrapolations());
  }

  private Correction.Stage stage(Operator operator) {
    return correction.stage(operator.id());
  }

  private double batch(OperatorId id) {
    return network.station(id).batch(parallelism.get(id), parallelism);
  }
}
