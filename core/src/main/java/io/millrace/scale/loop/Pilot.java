package io.millrace.scale.loop;

import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import io.millrace.scale.forecast.Forecaster;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Decision.Kind;
import io.millrace.scale.loop.Outcome.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The control loop of one job: observe, learn, judge the last change, propose, guard, act. It has
 * no clock and no thread. Its caller calls {@link #step} whenever the engine has fresh metrics.
 */
public final class Pilot {
  private static final Duration REMEMBER_EVERY = Duration.ofSeconds(30);
  private static final Duration UNKNOWN_TOO_LONG = Duration.ofMinutes(1);

  private static final Duration CALM_LOOK = Duration.ofSeconds(1);
  private static final int ALERT_STEPS = 8;

  private final Engine engine;
  private final Journal journal;
  private final Tally tally;
  private final NoticeBoard notices;
  private final Silence silence;
  private final SlotPool.Seat seat;
  private final Advice advice = new Advice();
  private final Backoff backoff = new Backoff();
  private final Forecaster forecaster = new Forecaster();
  private final Chronicle chronicle;
  private Orders orders;
  private @Nullable Flight flight;
  private @Nullable Instant unknownSince;
  private Instant rememberedAt = Instant.MIN;
  private int overloadedSteps;
  private Instant judgedAt = Instant.MIN;

  public Pilot(Engine engine, Journal journal, Orders orders) {
    this.engine = engine;
    this.journal = journal;
    this.orders = orders;
    tally = new Tally();
    notices = new NoticeBoard(journal);
    silence = new Silence(journal);
    seat = orders.pool().seat();
    chronicle = new Chronicle(journal, tally, forecaster);
  }

  /** Goes round the loop once, and returns what it saw. */
  public Observation step() {
    Observation observation = engine.observe();
    tally.add(observation);
    silence.follow(observation);
    if (observation instanceof Observation.Running running) {
      fly(flightOf(running.snapshot()), running.snapshot());
      chronicle.follow(running.at(), orders, notices.since(judgedAt));
    }
    return observation;
  }

  /** Goes on under other orders, whose pool must be the same. */
  public void obey(Orders newer) {
    orders = newer;
    if (flight != null) {
      flight.obey(newer);
    }
  }

  /** Whether a rescale has been asked for that the job has not been seen to go through yet. */
  public boolean awaitsRescale() {
    return flight != null && flight.awaitsRescale();
  }

  /**
   * Takes the job back to the parallelism that it had before Millrace, past all guards, and tells
   * whether it is there. It is called after each step until then, with that step's snapshot.
   */
  public boolean restore(Snapshot snapshot) {
    Flight current = flightOf(snapshot);
    Parallelism original = current.beginRestoring().orElse(null);
    if (original == null || snapshot.requested().equals(original)) {
      return original == null || snapshot.parallelism().equals(original);
    }
    Optional<Notice> obstacles = Obstacles.notice(snapshot);
    obstacles.ifPresent(notice -> notices.post(notice, snapshot.at()));
    if (obstacles.isEmpty() && hasTurn(false, snapshot.at())) {
      endUnjudged(current, snapshot.at(), Verdict.OVERTAKEN, "the job is being restored");
      Decision decision = Decisions.restoring(original, snapshot);
      journal.record(decision);
      current.expect(original);
      carryOut(decision, current);
    }
    return false;
  }

  /**
   * How soon the next step is of use, if the engine has fresh metrics by then: twice within the
   * objective, and at once when an overload has just begun, to confirm it.
   */
  public Duration nextLook() {
    if (overloadedSteps > 0 && overloadedSteps <= ALERT_STEPS) {
      return Duration.ZERO;
    }
    return Collections.min(List.of(orders.goal().bound().dividedBy(2), CALM_LOOK));
  }

  /** The parallelism that the job runs with by Millrace's doing, when no change is under way. */
  public Optional<Choice> applied() {
    return Optional.ofNullable(flight).flatMap(Flight::applied);
  }

  /** The last advice, while it has not been followed. */
  public Optional<Choice> advised() {
    return Optional.ofNullable(flight).flatMap(it -> tally.advice().flatMap(it::advised));
  }

  /** Saves what has been learned, and stops counting time and slots until the next step. */
  public void suspend() {
    leave();
    remember();
    chronicle.writeStretch();
  }

  /** Gives up the job's share of the slots, and writes nothing. */
  public void leave() {
    tally.interrupt();
    seat.leave();
  }

  /** Empty until the job has been seen running. */
  public Optional<Summary> summary() {
    return tally.summary(notices.since(judgedAt));
  }

  private void remember() {
    if (flight != null) {
      journal.remember(flight.memory());
    }
  }

  private Flight flightOf(Snapshot snapshot) {
    if (flight == null || !flight.covers(snapshot)) {
      Optional<Memory> memory = flight == null ? journal.recall() : Optional.of(flight.memory());
      if (flight == null) {
        orders.history().ifPresent(forecaster::seed);
        journal.pastLoad().ifPresent(forecaster::seed);
      }
      Optional<Sample> last = flight == null ? journal.newest() : Optional.empty();
      flight = new Flight(snapshot, orders, memory, forecaster, seat);
      if (last.isPresent()) {
        flight.continueFrom(last.get().snapshot(), snapshot);
      }
      rememberedAt = Instant.MIN;
      flight.abandonIfNeverAsked(snapshot).ifPresent(journal::record);
    }
    return flight;
  }

  private void fly(Flight flight, Snapshot snapshot) {
    flight.foreignChange(snapshot).ifPresent(change -> yieldTo(change, flight));

    if (orders.goal().maxSlots().isPresent()) {
      seat.hold(flight.slotsHeld(snapshot));
    }
    Optional<Situation> situation = flight.assess(snapshot);
    Sample sample = new Sample(snapshot, situation.map(Pilot::reading));
    tally.add(sample);
    situation.ifPresent(tally::add);
    journal.record(sample);

    if (situation.isPresent()) {
      unknownSince = null;
      judgedAt = snapshot.at();
      overloadedSteps = situation.get().overloadedLately() ? overloadedSteps + 1 : 0;
      judge(flight, situation.get());
      flight
          .propose(situation.get(), notice -> notices.post(notice, snapshot.at()))
          .ifPresent(proposal -> decide(Kind.RESCALE, proposal, flight, situation.get()));
      noticeObstacles(situation.get());
    } else {
      noticeUnknown(snapshot.at());
    }
    if (rememberedAt.plus(REMEMBER_EVERY).isBefore(snapshot.at())) {
      remember();
      rememberedAt = snapshot.at();
    }
  }

  private void yieldTo(Decision change, Flight flight) {
    endUnjudged(flight, change.at(), Verdict.OVERTAKEN, "someone else changed the job");
    remember();
    record(change);
  }

  private void judge(Flight flight, Situation situation) {
    Optional<Trial> trial = flight.trial();
    Optional<Outcome> outcome = trial.flatMap(it -> it.judge(situation));
    if (outcome.isEmpty()) {
      return;
    }
    journal.record(outcome.get());
    flight.endTrial();
    if (outcome.get().verdict() == Verdict.HELPED) {
      flight.learnFromSuccess(trial.get(), situation);
    } else if (outcome.get().verdict() == Verdict.DID_NOT_HELP) {
      // The way back passes no guard, so that no budget can keep the job from it.
      String reason = flight.learnFromFailure(trial.get(), situation);
      if (orders.goal().quietUntil(situation.now()).isEmpty()) {
        decide(Kind.UNDO, new Proposal(trial.get().decision().from(), reason), flight, situation);
      }
    }
    remember();
  }

  private void decide(Kind kind, Proposal proposal, Flight flight, Situation situation) {
    boolean acts = orders.apply() && Obstacles.of(situation.snapshot()).isEmpty();
    Decision decision =
        Decisions.own(
            acts ? kind : Kind.ADVICE, proposal.parallelism(), proposal.reason(), situation);
    if (!acts) {
      if (!(orders.apply() && Obstacles.aboutToPass(situation)) && advice.isNews(decision)) {
        record(decision);
      }
    } else if (hasTurn(kind == Kind.UNDO, decision.at())) {
      journal.record(decision);
      flight.beginTrial(decision);
      carryOut(decision, flight);
    }
  }

  private boolean hasTurn(boolean urgent, Instant now) {
    if (!urgent && !backoff.isOver(now)) {
      return false;
    }
    Optional<String> wait = engine.takeTurn(urgent);
    wait.ifPresent(why -> notices.post(new Notice(Topic.HELD_BACK, why), now));
    return wait.isEmpty();
  }

  private void carryOut(Decision decision, Flight flight) {
    try {
      remember();
      engine.rescale(decision.to());
      backoff.accepted();
      tally.add(decision);
    } catch (Engine.RescaleFailed failure) {
      backoff.refused(decision.at());
      flight.abandonTrial();
      String why = String.valueOf(failure.getMessage());
      journal.record(
          new Outcome(decision.at(), decision.at(), Verdict.NOT_APPLIED, why, Optional.empty()));
      remember();
    } catch (RuntimeException unwritten) {
      flight.abandonTrial();
      throw unwritten;
    }
  }

  private void endUnjudged(Flight flight, Instant at, Verdict verdict, String why) {
    flight
        .trial()
        .map(trial -> new Outcome(at, trial.decision().at(), verdict, why, Optional.empty()))
        .ifPresent(journal::record);
    flight.endTrial();
  }

  private void record(Decision decision) {
    journal.record(decision);
    tally.add(decision);
  }

  private void noticeObstacles(Situation situation) {
    if (orders.apply() && !Obstacles.aboutToPass(situation)) {
      Obstacles.notice(situation.snapshot()).ifPresent(it -> notices.post(it, situation.now()));
    }
  }

  private void noticeUnknown(Instant now) {
    if (unknownSince == null) {
      unknownSince = now;
    } else if (unknownSince.plus(UNKNOWN_TOO_LONG).isBefore(now)) {
      notices.post(
          new Notice(
              Topic.UNKNOWN_DATA,
              "The job's metrics are missing, stale or incomplete, so nothing is decided."),
          now);
    }
  }

  private static Sample.Reading reading(Situation situation) {
    return new Sample.Reading(
        situation.load().latest().total(), situation.assessment().delay(), Tally.isLate(situation));
  }
}
