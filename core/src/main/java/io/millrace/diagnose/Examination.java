package io.millrace.diagnose;

import static io.millrace.job.Units.count;

import io.millrace.job.Activity;
import io.millrace.job.Interval;
import io.millrace.job.JobGraph;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.predict.JobLearner;
import io.millrace.predict.JobModel;
import io.millrace.predict.Learned;
import io.millrace.predict.Network;
import io.millrace.predict.Suppose;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What every check starts from: the job's present run, and its model under its present load. */
final class Examination {
  private static final int FEWEST_INTERVALS = 2;
  private static final Duration SHORTEST = Duration.ofSeconds(5);

  /** Flink books waits up to five seconds late, so shares of time are taken over this long. */
  private static final Duration LATELY = Duration.ofSeconds(20);

  /** The overload to plan for when a source is held back and does not say how much waits. */
  private static final double ASSUMED_OVERLOAD = 1.5;

  /** Below this share of their cores in use, subtasks that are busy must be waiting. */
  private static final double WAITS = 0.5;

  final JobGraph graph;
  final Parallelism parallelism;
  final Optional<Duration> objective;
  final Assessment assessment;

  /** The snapshots of the present run, oldest first. */
  final List<Snapshot> run;

  /** The end of the run. */
  final Interval lately;

  /** On enough cores, so that a want of them stays a cause of its own. */
  final JobModel model;

  final Network network;

  private Examination(
      List<Snapshot> run, Interval lately, Assessment assessment, Optional<Duration> objective) {
    this.run = run;
    this.lately = lately;
    this.assessment = assessment;
    this.objective = objective;
    model = Suppose.onEnoughCores(assessment.model());
    graph = model.graph();
    parallelism = model.snapshot().parallelism();
    Network measured = model.under(assessment.load().level());
    double utilisation = measured.predict(parallelism).utilisation();
    network =
        assessment.unmetDemand() && utilisation > 0 && utilisation < ASSUMED_OVERLOAD
            ? model.under(measured.demand().times(ASSUMED_OVERLOAD / utilisation))
            : measured;
  }

  /** Empty when too little of the present run has been seen. */
  static Optional<Examination> of(
      Learned stored, List<Snapshot> recent, Optional<Duration> objective) {
    if (recent.isEmpty()) {
      return Optional.empty();
    }
    Snapshot newest = recent.get(recent.size() - 1);
    JobLearner learner = new JobLearner(newest.graph(), stored);
    List<Assessment> assessments =
        recent.stream()
            .filter(it -> it.complete() && Interval.sameRun(it, newest))
            .flatMap(it -> learner.observe(it).stream())
            .filter(it -> !it.interval().cold())
            .toList();
    if (assessments.size() < FEWEST_INTERVALS) {
      return Optional.empty();
    }
    List<Snapshot> run = new ArrayList<>(List.of(assessments.get(0).interval().from()));
    assessments.forEach(it -> run.add(it.interval().to()));
    Snapshot end = run.get(run.size() - 1);
    Snapshot start =
        run.stream()
            .filter(it -> !it.at().plus(LATELY).isAfter(end.at()))
            .reduce(run.get(0), (earlier, later) -> later);
    return Interval.between(start, end)
        .filter(it -> it.seconds() >= Units.seconds(SHORTEST))
        .map(it -> new Examination(run, it, assessments.get(assessments.size() - 1), objective));
  }

  Duration seen() {
    return Duration.between(run.get(0).at(), snapshot().at());
  }

  Snapshot snapshot() {
    return model.snapshot();
  }

  String handle(Operator operator) {
    return graph.handle(operator.id());
  }

  int subtasks(Operator operator) {
    return parallelism.get(operator.id());
  }

  Activity activity(Operator operator) {
    return lately.of(operator.id());
  }

  /** Of its busiest subtask, under all the load that it would get if nothing held the job back. */
  double utilisation(Operator operator) {
    return network.station(operator.id()).utilisation(subtasks(operator));
  }

  boolean isOverloaded(Operator operator) {
    return isOverload(utilisation(operator));
  }

  static boolean isOverload(double utilisation) {
    return utilisation * Sizing.BARELY >= 1;
  }

  /** Whether it waits for a consumer. Some of that waiting then passes for its own work. */
  boolean isHeldBack(Operator operator) {
    return graph.consumers(operator.id()).stream().anyMatch(it -> activity(it).saturated());
  }

  /** Whether its busy time is known to be mostly no processor time. */
  boolean waits(Operator operator) {
    return coresUsed(operator) < WAITS * activity(operator).sum(Activity.Subtask::busy);
  }

  /** Those that its TaskManagers used together; NaN when unknown. */
  double coresUsed(Operator operator) {
    Jvm jvm = snapshot().operator(operator.id()).jvm();
    return lately.coreShare(operator.id()) * jvm.taskManagers() * jvm.coresEach();
  }

  boolean keepsUp() {
    return graph.operators().stream().noneMatch(this::isOverloaded);
  }

  /** Whether there is an objective, and a delay of so many seconds is over it. */
  boolean misses(double delay) {
    return objective.filter(it -> delay > Units.seconds(it)).isPresent();
  }

  /** The operators that must keep the same parallelism as this one, producers first. */
  List<Operator> forwardGroup(Operator operator) {
    return graph.forwardGroups().stream()
        .filter(it -> it.contains(operator))
        .findFirst()
        .orElseThrow();
  }

  /** The present parallelism, raised where a changed job would still not keep up. */
  Parallelism grown(JobModel changed) {
    Network under = changed.under(network.demand());
    Set<OperatorId> keepUp = new HashSet<>();
    for (List<Operator> group : changed.graph().forwardGroups()) {
      if (!isOverload(under.utilisation(group, subtasks(group.get(0))))) {
        group.forEach(it -> keepUp.add(it.id()));
      }
    }
    return atLeastAsNow(new Sizing(under, keepUp).withHeadroom(Sizing.HEADROOM));
  }

  Parallelism atLeastAsNow(Parallelism sized) {
    return Parallelism.of(graph, id -> Math.max(sized.get(id), parallelism.get(id)));
  }

  /** From the job as it is to a changed job at some parallelism. */
  Gain capacity(JobModel changed, Parallelism sized) {
    return Gain.of(
        Gain.Measure.CAPACITY,
        network.predict(parallelism).capacity().perSecond(),
        changed.predict(network.demand(), sized).capacity().perSecond());
  }

  /** The lines that give the job another parallelism. */
  List<String> resize(Parallelism sized) {
    return graph.operators().stream()
        .filter(it -> sized.get(it.id()) != subtasks(it))
        .map(it -> ".setParallelism(%d) // %s".formatted(sized.get(it.id()), handle(it)))
        .toList();
  }

  /** A finding whose remedy changes the job, and then adds the subtasks that it still needs. */
  Finding cured(Cause cause, Operator operator, String evidence, Remedy remedy, JobModel changed) {
    Parallelism sized = grown(changed);
    List<String> lines = Stream.concat(remedy.lines().stream(), resize(sized).stream()).toList();
    Gain gain = capacity(changed, sized).provided(remedy.proviso());
    return new Finding(cause, operator.id(), evidence, remedy.text(), lines, gain);
  }

  /** How much an operator gets and how much it can take, as a sentence. */
  String load(Operator operator) {
    double demand = network.station(operator.id()).demand(subtasks(operator));
    String capacity =
        "can take %s with %s"
            .formatted(
                new Rate(demand / utilisation(operator)), count(subtasks(operator), "subtask"));
    return assessment.unmetDemand()
        ? "%s %s, and more than that waits.".formatted(handle(operator), capacity)
        : "%s has to take in %s, and %s.".formatted(handle(operator), new Rate(demand), capacity);
  }
}
