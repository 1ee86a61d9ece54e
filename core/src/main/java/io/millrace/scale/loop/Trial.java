package io.millrace.scale.loop;

import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.predict.Prediction;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import io.millrace.scale.loop.Decision.Expectation;
import io.millrace.scale.loop.Decision.Relief;
import io.millrace.scale.loop.Outcome.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Follows a rescale until it can be judged: once its slots have arrived and its caches are warm.
 * Success is called as soon as it shows. Failure needs longer, and throughput that has levelled
 * off.
 */
final class Trial {
  /** How long slots may take to arrive, and how long after the last did more may still come. */
  private static final Duration FIRST_SLOTS = Duration.ofMinutes(10);

  private static final Duration SLOW = Duration.ofSeconds(10);
  private static final Duration MORE_SLOTS = Duration.ofMinutes(3);
  private static final Duration LONGEST_WARM_UP = Duration.ofMinutes(20);

  private static final int INTERVALS_TO_PASS = 2;
  private static final int INTERVALS_TO_FAIL = 8;

  /** Caches take about as long to fill as the state took to restore, and then some. */
  private static final int PAUSES_TO_FAIL = 5;

  /** New subtasks also run slowly until the JVM has compiled their code. */
  private static final Duration COMPILING = Duration.ofSeconds(10);

  private static final double STILL_WARMING = 1.05;

  /** A growth helps if it gives this part of the promised gain, or this much in any case. */
  private static final double FAIR_GAIN = 0.25;

  private static final double AS_PROMISED = 0.85;

  private static final double OTHER_LOAD = 1.25;
  private static final double SAME_LOAD = 1.1;
  private static final double SAME_CAPACITY = 0.97;

  private final Decision decision;
  private final Expectation expected;
  private final List<Double> throughputs = new ArrayList<>();
  private int intervals;
  private boolean flatOutThroughout = true;

  Trial(Decision decision) {
    this.decision = decision;
    this.expected = decision.expected().orElseThrow();
  }

  Decision decision() {
    return decision;
  }

  /** The throughput that the relieved operator has levelled off at. */
  Rate throughput() {
    return new Rate(mean(throughputs.size() / 2, throughputs.size()));
  }

  /** The work lost to cold caches. It shows only if the relieved operator worked flat out. */
  Optional<Duration> warmUp(Situation situation) {
    if (expected.relief().isEmpty() || !flatOutThroughout || throughputs.isEmpty()) {
      return Optional.empty();
    }
    double warm = throughputs.get(throughputs.size() - 1);
    double lostIntervals =
        throughputs.stream()
            .filter(it -> it < AS_PROMISED * warm)
            .mapToDouble(it -> 1 - it / warm)
            .sum();
    return Optional.of(Units.duration(lostIntervals * situation.assessment().interval().seconds()));
  }

  /** Says so when the engine takes its time over the request. */
  Optional<Notice> waiting(Situation situation) {
    if (!situation.parallelism().equals(decision.from())
        || decision.at().plus(SLOW).isAfter(situation.now())) {
      return Optional.empty();
    }
    return Optional.of(
        new Notice(
            Notice.Topic.WAITING,
            "Flink has not rescaled the job yet. It waits for its cooldown, slots or a"
                + " checkpoint."));
  }

  Optional<Outcome> judge(Situation situation) {
    Parallelism running = situation.parallelism();
    if (running.equals(decision.from())) {
      return decision.at().plus(FIRST_SLOTS).isAfter(situation.now())
          ? Optional.empty()
          : Optional.of(
              new Outcome(
                  situation.now(),
                  decision.at(),
                  Verdict.NOT_APPLIED,
                  "the job did not rescale within " + Units.words(FIRST_SLOTS),
                  Optional.empty()));
    }
    boolean partial = !running.equals(decision.to());
    if (situation.assessment().interval().cold()
        || (partial && situation.unchangedFor().compareTo(MORE_SLOTS) < 0)) {
      return Optional.empty();
    }
    intervals++;
    Prediction now = situation.network().predict(running);
    Optional<Verdict> verdict =
        decision.kind() == Decision.Kind.UNDO || partial
            ? Optional.of(Verdict.HELPED)
            : expected
                .relief()
                .map(relief -> judgeRelief(relief, now, situation))
                .orElseGet(() -> judgeFit(now, situation));
    return verdict.filter(it -> intervals >= INTERVALS_TO_PASS).map(it -> end(it, now, situation));
  }

  /** A growth has failed when the same operator is still flat out, and hardly any faster. */
  private Optional<Verdict> judgeRelief(Relief relief, Prediction now, Situation situation) {
    Assessment assessment = situation.assessment();
    throughputs.add(assessment.interval().of(relief.operator()).in());
    double factor = throughput().perSecond() / relief.before().perSecond();
    boolean fairGain = factor - 1 >= FAIR_GAIN * Math.min(1, relief.factor() - 1);
    boolean stillBottleneck = assessment.bottleneck().filter(relief.operator()::equals).isPresent();
    flatOutThroughout &= stillBottleneck;
    if (fairGain && (!stillBottleneck || factor >= AS_PROMISED * relief.factor())) {
      return Optional.of(Verdict.HELPED);
    } else if (!longEnoughToFail(situation) || stillWarming(situation)) {
      return Optional.empty();
    } else if (fairGain || (assessment.bottleneck().isEmpty() && !now.overloaded())) {
      return Optional.of(Verdict.HELPED);
    }
    return Optional.of(stillBottleneck ? Verdict.DID_NOT_HELP : Verdict.OVERTAKEN);
  }

  /**
   * Any other change has failed when it left the job too small for the load that it was made for.
   */
  private Optional<Verdict> judgeFit(Prediction now, Situation situation) {
    double load = now.rate().perSecond() / expected.rate().perSecond();
    Assessment assessment = situation.assessment();
    boolean fallsBehind = now.overloaded() || assessment.unmetDemand();
    if (!fallsBehind && assessment.bottleneck().isEmpty()) {
      return Optional.of(Verdict.HELPED);
    } else if (hasPromisedCapacity(now, assessment)) {
      return Optional.of(fallsBehind ? Verdict.OVERTAKEN : Verdict.HELPED);
    } else if (load > OTHER_LOAD) {
      return Optional.of(Verdict.OVERTAKEN);
    }
    throughputs.add(now.capacity().perSecond());
    if (!longEnoughToFail(situation) || (fallsBehind && stillWarming(situation))) {
      return Optional.empty();
    } else if (!fallsBehind) {
      return Optional.of(Verdict.HELPED);
    }
    boolean allowed = decision.slotsFrom() <= situation.goal().mostSlots();
    boolean shrank =
        allowed && decision.slotsTo() < decision.slotsFrom() && expected.delay().isPresent();
    return Optional.of(shrank && load <= SAME_LOAD ? Verdict.DID_NOT_HELP : Verdict.OVERTAKEN);
  }

  /** A job that works flat out shows its capacity, so a backlog need not be waited out. */
  private boolean hasPromisedCapacity(Prediction now, Assessment assessment) {
    return !assessment.unmetDemand()
        && assessment.bottleneck().filter(now.bottleneck()::equals).isPresent()
        && now.capacity().perSecond() >= SAME_CAPACITY * expected.capacity().perSecond();
  }

  private boolean longEnoughToFail(Situation situation) {
    Duration warmUp = situation.model().pause().multipliedBy(PAUSES_TO_FAIL).plus(COMPILING);
    return intervals >= INTERVALS_TO_FAIL && situation.unchangedFor().compareTo(warmUp) >= 0;
  }

  private boolean stillWarming(Situation situation) {
    int count = throughputs.size();
    return situation.unchangedFor().compareTo(LONGEST_WARM_UP) < 0
        && mean(count / 2, count) > STILL_WARMING * mean(count / 4, count / 2);
  }

  private double mean(int from, int to) {
    return throughputs.subList(from, to).stream().mapToDouble(it -> it).average().orElse(0);
  }

  private Outcome end(Verdict verdict, Prediction now, Situation situation) {
    Optional<Duration> pause = situation.snapshot().deployment().lastPause();
    String summary =
        "capacity %s (predicted %s)".formatted(now.capacity(), expected.capacity())
            + pause
                .map(
                    it ->
                        ", paused %s (predicted %s)"
                            .formatted(Units.words(it), Units.words(expected.pause())))
                .orElse("");
    int slots = situation.parallelism().slots(situation.graph());
    if (slots < decision.slotsTo()) {
      summary = "only %d of %d slots arrived; %s".formatted(slots, decision.slotsTo(), summary);
    }
    Duration delay = situation.assessment().delay().total();
    return new Outcome(
        situation.now(),
        decision.at(),
        verdict,
        summary,
        Optional.of(new Outcome.Measured(now.capacity(), delay, pause)));
  }
}
