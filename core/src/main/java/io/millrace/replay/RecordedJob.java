package io.millrace.replay;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Trace;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.Learned;
import io.millrace.predict.Network;
import io.millrace.predict.OperatorModel;
import io.millrace.scale.loop.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** What was recorded of a real job, as the makings of a replay. */
public final class RecordedJob {
  private static final int RECENT = 50;
  private static final Duration SHORTEST_STEP = Duration.ofSeconds(1);
  private static final Duration LONGEST_STEP = Duration.ofSeconds(10);

  /** The store thins old samples to one an hour. */
  private static final Duration LONGEST_GAP = Duration.ofHours(2);

  private final List<Sample> samples;
  private final JobModel model;

  private RecordedJob(List<Sample> samples, Learned learned) {
    this.samples = samples;
    model = new JobModel(samples.get(samples.size() - 1).snapshot(), learned);
  }

  /**
   * Empty until the job has been seen at work. The record begins after its last long gap or change
   * of graph.
   */
  public static Optional<RecordedJob> of(List<Sample> history, Learned learned) {
    List<Sample> read = history.stream().filter(it -> it.reading().isPresent()).toList();
    if (read.isEmpty() || !(new Demand(learned.usualRates()).total().perSecond() > 0)) {
      return Optional.empty();
    }
    int first = read.size() - 1;
    while (first > 0 && continues(read.get(first - 1).snapshot(), read.get(first).snapshot())) {
      first--;
    }
    List<Sample> samples = read.subList(first, read.size());
    return Optional.of(new RecordedJob(samples, learned)).filter(it -> samples.size() > 1);
  }

  public JobGraph graph() {
    return model.graph();
  }

  /** The parallelism that it was last seen with. */
  public Parallelism parallelism() {
    return model.snapshot().parallelism();
  }

  /** A reading tells of the time before it, so its rate holds from the reading before. */
  public Trace load() {
    double[] seconds = new double[samples.size()];
    double[] rates = new double[samples.size()];
    for (int i = 0; i < seconds.length; i++) {
      seconds[i] = Units.seconds(Duration.between(at(0), at(i)));
      rates[i] = rate(samples.get(Math.min(i + 1, seconds.length - 1)));
    }
    return new Trace(at(0), seconds, rates);
  }

  /** The parallelism that it really ran with, from some time on. */
  public List<Change> scheduleFrom(Instant start) {
    List<Change> schedule = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Snapshot snapshot = samples.get(i).snapshot();
      Parallelism parallelism = snapshot.parallelism();
      if (i == 0 || !at(i).isAfter(start)) {
        schedule = new ArrayList<>(List.of(new Change(Duration.ZERO, parallelism)));
      } else if (!parallelism.equals(schedule.get(schedule.size() - 1).parallelism())) {
        // The restart is on the engine's clock, so it is only believed between the two samples.
        Instant restart = snapshot.deployment().runningSince();
        boolean between = restart.isAfter(at(i - 1)) && restart.isBefore(at(i));
        Duration since = Duration.between(start, between ? restart : at(i - 1));
        Duration asked = since.minus(model.pause()).minus(snapshot.checkpoints().duration());
        Duration earliest = Duration.between(start, at(i - 1));
        schedule.add(new Change(asked.compareTo(earliest) > 0 ? asked : earliest, parallelism));
      }
    }
    return schedule;
  }

  /** A job that is what the model says. An operator of unknown cost is pinned too. */
  public Blueprint blueprint(Set<OperatorId> pins) {
    Network usual = model.under(new Demand(model.learned().usualRates()));
    Parallelism last = parallelism();
    Map<OperatorId, Mechanics> mechanics = new HashMap<>();
    Map<OperatorId, Integer> pinned = new HashMap<>();
    for (List<Operator> group : graph().forwardGroups()) {
      boolean held =
          group.stream()
              .map(Operator::id)
              .anyMatch(id -> pins.contains(id) || Double.isNaN(model.operator(id).costAt(1)));
      for (Operator operator : group) {
        mechanics.put(operator.id(), mechanics(operator, usual));
        if (held) {
          pinned.put(operator.id(), last.get(operator.id()));
        }
      }
    }
    return new Blueprint(
        graph(), mechanics, pinned, restarts(), Metering.likeFlink(step()), Optional.of(model));
  }

  private Mechanics mechanics(Operator operator, Network usual) {
    OperatorModel learned = model.operator(operator.id());
    double ofLoad = usual.demand().at(operator.id()) / usual.demand().total().perSecond();
    return new Mechanics(
        subtasks -> orZero(learned.busyCostAt(subtasks)),
        learned.fetchCost(),
        learned.ceiling().map(it -> it.rate().perSecond()).orElse(Double.POSITIVE_INFINITY),
        orZero(learned.selectivity()),
        operator.isSource() ? orZero(ofLoad) : learned.inputShare(),
        model.units(operator),
        learned.skew(),
        windowSeconds(operator, usual),
        orZero(learned.recordBytes()));
  }

  /** A window shows as steady input that becomes bursts at a consumer. */
  private double windowSeconds(Operator operator, Network usual) {
    double longest = 0;
    for (Operator consumer : graph().consumers(operator.id())) {
      double demand = usual.station(consumer.id()).demand(1);
      if (model.operator(operator.id()).burst() == 0 && demand > 0) {
        longest = Math.max(longest, model.operator(consumer.id()).burst() / demand);
      }
    }
    return longest;
  }

  private Restarts restarts() {
    SimpleRegression state = new SimpleRegression();
    samples.forEach(
        it -> state.addData(rate(it), (double) it.snapshot().checkpoints().stateBytes()));
    double perRate = Math.max(0, orZero(state.getSlope()));
    double bytes =
        model.snapshot().checkpoints().stateBytes()
            - perRate * rate(samples.get(samples.size() - 1));
    return new Restarts(
        model.snapshot().checkpoints().duration(), model.learned().restart(), bytes, perRate);
  }

  /** How often the job was looked at lately, to a whole second. Older samples have been thinned. */
  private Duration step() {
    List<Duration> gaps =
        IntStream.range(Math.max(1, samples.size() - RECENT), samples.size())
            .mapToObj(i -> Duration.between(at(i - 1), at(i)))
            .sorted()
            .toList();
    long seconds = Math.round(Units.seconds(gaps.get(gaps.size() / 2)));
    return Duration.ofSeconds(
        Math.max(SHORTEST_STEP.toSeconds(), Math.min(LONGEST_STEP.toSeconds(), seconds)));
  }

  private static boolean continues(Snapshot earlier, Snapshot later) {
    return earlier.graph().equals(later.graph())
        && earlier.at().plus(LONGEST_GAP).isAfter(later.at());
  }

  private Instant at(int sample) {
    return samples.get(sample).snapshot().at();
  }

  private static double rate(Sample sample) {
    return orZero(sample.reading().orElseThrow().arrivals().perSecond());
  }

  private static double orZero(double value) {
    return Double.isNaN(value) ? 0 : value;
  }
}
