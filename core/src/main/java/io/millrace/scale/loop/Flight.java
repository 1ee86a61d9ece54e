package io.millrace.scale.loop;

import io.millrace.job.Interval;
import io.millrace.job.JobGraph;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.predict.Ceiling;
import io.millrace.predict.JobLearner;
import io.millrace.predict.Learned;
import io.millrace.scale.Budget;
import io.millrace.scale.Notice;
import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.forecast.Forecaster;
import io.millrace.scale.guard.FailedShrink;
import io.millrace.scale.guard.Guards;
import io.millrace.scale.guard.SlotPool;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The autopilot's state for one deployment of a job: its model, policy, guards, pins and budget.
 */
final class Flight {
  /** How long a cap on throughput is believed before growth is tried again. */
  private static final Duration CEILING_HOLDS = Duration.ofHours(6);

  /** Rates over a longer time than this say little about the present. */
  private static final Duration LONGEST_HANDOVER = Duration.ofMinutes(1);

  private final String deployment;
  private final JobGraph graph;
  private final JobLearner learner;
  private final Forecaster forecaster;
  private final Guards guards;
  private final Caveats caveats = new Caveats();
  private Orders orders;
  private Set<OperatorId> ordered;
  private Policy policy;
  private Budget budget;
  private Pins pins;
  private Instant submitted;
  private Parallelism requested;
  private Parallelism running;
  private Instant runningSince;
  private Optional<Trial> trial;
  private Optional<Parallelism> unconfirmed;
  private Optional<FailedShrink> failedShrink;
  private Lineage lineage;

  /**
   * Starts from what is remembered of the job. Of another deployment, only what it taught counts.
   */
  Flight(
      Snapshot first,
      Orders orders,
      Optional<Memory> memory,
      Forecaster forecaster,
      SlotPool.Seat seat) {
    this.forecaster = forecaster;
    deployment = first.deployment().id();
    submitted = first.deployment().submitted();
    graph = first.graph();
    this.orders = orders;
    ordered = Pins.named(orders.pin(), graph);
    running = first.parallelism();
    runningSince = first.at();
    Optional<Memory> resumed = memory.filter(it -> it.isOf(first));

    learner = new JobLearner(graph, memory.map(Memory::learned).orElse(Learned.NOTHING));
    budget = memory.map(Memory::budget).orElse(Budget.initial(orders.goal(), first.at()));
    pins = Pins.of(first, orders, memory);
    trial = resumed.flatMap(Memory::onTrial).map(Trial::new);
    // Advice is there to be followed, and --unpin overrules whoever changed the job meanwhile.
    boolean watchful = orders.apply() && orders.unpin().isEmpty();
    requested = resumed.filter(it -> watchful).map(Memory::requested).orElse(first.requested());
    unconfirmed = resumed.flatMap(Memory::unconfirmed);
    failedShrink = resumed.flatMap(Memory::failedShrink);
    lineage = memory.map(it -> Lineage.of(it, first)).orElse(Lineage.UNTOUCHED);
    policy = orders.policy().get();
    guards = new Guards(() -> failedShrink, seat);
  }

  /** Goes on under other orders, with all that has been learned. */
  void obey(Orders newer) {
    if (!newer.policy().equals(orders.policy())) {
      policy = newer.policy().get();
    }
    if (!newer.pin().equals(orders.pin()) || !newer.unpin().equals(orders.unpin())) {
      ordered = Pins.named(newer.pin(), graph);
      pins = pins.ordered(newer, graph);
    }
    if (newer.goal().rescalesPerDay() > orders.goal().rescalesPerDay()) {
      budget = budget.raisedBy(newer.goal().rescalesPerDay() - orders.goal().rescalesPerDay());
    }
    orders = newer;
  }

  /** Counts from where another Millrace has just left off, so that the first look gives rates. */
  void continueFrom(Snapshot last, Snapshot first) {
    if (last.at().plus(LONGEST_HANDOVER).isAfter(first.at())
        && Interval.between(last, first).isPresent()) {
      learner.observe(last);
    }
  }

  boolean covers(Snapshot snapshot) {
    boolean unmoved =
        deployment.equals(snapshot.deployment().id())
            && submitted.equals(snapshot.deployment().submitted());
    return graph.equals(snapshot.graph()) && (unmoved || memory().isOf(snapshot));
  }

  Memory memory() {
    return new Memory(
        deployment,
        submitted,
        learner.learned(),
        budget,
        pins,
        requested,
        trial.map(Trial::decision),
        failedShrink,
        lineage,
        unconfirmed);
  }

  /** The change that someone else has made since the last snapshot, whose operators get pinned. */
  Optional<Decision> foreignChange(Snapshot snapshot) {
    submitted = snapshot.deployment().submitted();
    Parallelism before = requested;
    requested = snapshot.requested();
    Optional<Parallelism> own = trial.map(it -> it.decision().to()).or(() -> unconfirmed);
    if (requested.equals(before) || own.equals(Optional.of(requested))) {
      return Optional.empty();
    }
    lineage = lineage.settled();
    String reason = "someone else changed the job";
    if (orders.apply()) {
      pins = pins.afterForeignChange(before, requested);
      reason += ", so these operators are pinned until --unpin";
    }
    return Optional.of(Decisions.foreign(before, snapshot, reason));
  }

  /** The slots that the job has, or that it may have at any moment because they were asked for. */
  int slotsHeld(Snapshot snapshot) {
    int onTrial = trial.map(it -> it.decision().slotsTo()).orElse(0);
    return Math.max(
        onTrial, Math.max(snapshot.parallelism().slots(graph), snapshot.requested().slots(graph)));
  }

  /** Learns from a snapshot. Gives nothing while the job's state is unknown. */
  Optional<Situation> assess(Snapshot snapshot) {
    Parallelism parallelism = snapshot.parallelism();
    if (!parallelism.equals(running)) {
      running = parallelism;
      runningSince = snapshot.at();
    }
    budget = budget.refilled(orders.goal(), snapshot.at());
    Optional<Assessment> assessment = learner.observe(snapshot);
    assessment.ifPresent(this::feedForecaster);
    return assessment.map(this::situation);
  }

  /** What the policy wants and the guards allow. */
  Optional<Proposal> propose(Situation situation, Consumer<Notice> notices) {
    caveats.notice(situation, notices);
    if (trial.isEmpty()) {
      Limits.notice(situation, pins, ordered, notices);
    } else {
      trial.get().waiting(situation).ifPresent(notices);
    }
    Proposal wanted =
        policy
            .propose(situation)
            .orElseGet(() -> new Proposal(running, "the job holds more slots than it may"));
    if (trial.isPresent()) {
      return Optional.empty();
    }
    lineage = lineage.at(situation.now());
    return lineage
        .comeback()
        .flatMap(it -> it.proposal(wanted, situation))
        .flatMap(it -> guarded(it, situation, notices))
        .or(() -> guarded(wanted, situation, notices));
  }

  private Optional<Proposal> guarded(
      Proposal wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism allowed = guards.review(wanted.parallelism(), situation, notices);
    return Optional.of(new Proposal(allowed, wanted.reason()))
        .filter(it -> !allowed.equals(running));
  }

  /** The parallelism that Millrace has brought the job to, once that has been judged. */
  Optional<Choice> applied() {
    return lineage.applied(running).filter(it -> trial.isEmpty() && requested.equals(running));
  }

  /** Advice, unless the job has changed since it was given. */
  Optional<Choice> advised(Decision advice) {
    return Optional.of(advice).filter(it -> it.from().equals(running)).map(lineage::advised);
  }

  /** Gives the parallelism to restore, and forgets the one that a redeployment took. */
  Optional<Parallelism> beginRestoring() {
    lineage = lineage.settled();
    return lineage.original();
  }

  Optional<Trial> trial() {
    return trial;
  }

  /** Whether the job has yet to leave the parallelism that it had before the change on trial. */
  boolean awaitsRescale() {
    return trial.filter(it -> it.decision().from().equals(running)).isPresent();
  }

  /** Takes a change that is not put on trial for Millrace's own, when it shows. */
  void expect(Parallelism parallelism) {
    unconfirmed = Optional.of(parallelism);
  }

  void beginTrial(Decision decision) {
    lineage = lineage.leaving(decision.from());
    trial = Optional.of(new Trial(decision));
    unconfirmed = Optional.empty();
    budget = budget.spent();
  }

  void endTrial() {
    trial = Optional.empty();
  }

  /** Refunds a rescale that the engine did not confirm. Should it happen after all, it is ours. */
  void abandonTrial() {
    if (trial.isPresent()) {
      budget = budget.raisedBy(1);
      expect(trial.get().decision().to());
      endTrial();
    }
  }

  /** An earlier pilot may have ended between writing a decision down and carrying it out. */
  Optional<Outcome> abandonIfNeverAsked(Snapshot first) {
    Optional<Decision> unasked =
        trial
            .map(Trial::decision)
            .filter(
                it -> !it.to().equals(first.requested()) && requested.equals(first.requested()));
    unasked.ifPresent(it -> abandonTrial());
    String why = "Millrace ended before it had asked for the change";
    return unasked.map(
        it -> new Outcome(first.at(), it.at(), Outcome.Verdict.NOT_APPLIED, why, Optional.empty()));
  }

  void learnFromSuccess(Trial passed, Situation situation) {
    passed.warmUp(situation).ifPresent(learner::warmedUp);
  }

  /** Learns from a change that did not help, and says why it is to be taken back. */
  String learnFromFailure(Trial failed, Situation situation) {
    Decision decision = failed.decision();
    Decision.Expectation expected = decision.expected().orElseThrow();
    if (expected.relief().isEmpty()) {
      failedShrink =
          Optional.of(new FailedShrink(situation.now(), decision.slotsTo(), expected.rate()));
      return "the job fell behind at %s after the scale-down".formatted(expected.rate());
    }
    Decision.Relief relief = expected.relief().get();
    int partitions = situation.model().operator(relief.operator()).partitions();
    if (partitions > 0 && partitions <= decision.from().get(relief.operator())) {
      return "%s has only %s to read, so its new subtasks got no records"
          .formatted(graph.handle(relief.operator()), Units.count(partitions, "partition"));
    }
    learner.cap(
        relief.operator(), new Ceiling(failed.throughput(), situation.now().plus(CEILING_HOLDS)));
    return "%s handled %s before and %s with more subtasks, so something outside the job caps it"
        .formatted(graph.handle(relief.operator()), relief.before(), failed.throughput());
  }

  private void feedForecaster(Assessment assessment) {
    Interval interval = assessment.interval();
    double rate = assessment.load().latest().total().perSecond();
    if (!interval.cold() && Double.isFinite(rate)) {
      forecaster.add(interval.to().at(), interval.seconds(), rate);
    }
  }

  private Situation situation(Assessment assessment) {
    Set<OperatorId> pinned = new HashSet<>(ordered);
    pinned.addAll(pins.pinned().keySet());
    return new Situation(
        assessment,
        assessment.model().under(assessment.load().level()),
        forecaster,
        running,
        orders.goal(),
        pinned,
        budget,
        Duration.between(runningSince, assessment.interval().to().at()));
  }
}
