package io.millrace.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.words;

import io.millrace.job.Operator;
import io.millrace.job.Rate;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what has stopped altogether: an operator that hangs, or a watermark. */
final class Standstill {
  /** Twice as long as Flink may take to book a wait, which passes for work until then. */
  private static final Duration SHORTEST = Duration.ofSeconds(10);

  /**
   * The part of the time seen for which a watermark must stand, as event time may move in steps.
   */
  private static final double MOSTLY = 0.75;

  private static final double FLAT_OUT = 0.9;

  private Standstill() {}

  static List<Finding> in(Examination job) {
    List<Finding> findings = new ArrayList<>();
    job.graph.operators().stream()
        .filter(it -> hangs(job, it))
        .forEach(it -> findings.add(hung(job, it)));
    // A watermark travels with the records, so under back-pressure it is slow for that reason.
    if (findings.isEmpty() && !job.lately.saturated()) {
      job.graph.operators().stream()
          .flatMap(it -> watermark(job, it).stream())
          .findFirst()
          .ifPresent(findings::add);
    }
    return findings;
  }

  private static boolean hangs(Examination job, Operator operator) {
    return job.lately.seconds() >= Units.seconds(SHORTEST)
        && (!operator.isSource() || job.activity(operator).backlog() > 0)
        && job.activity(operator).subtasks().stream()
            .anyMatch(
                it ->
                    it.in() == 0
                        && it.out() == 0
                        && it.busy() >= FLAT_OUT
                        && it.idle() + it.backPressured() == 0);
  }

  private static Finding hung(Examination job, Operator operator) {
    return new Finding(
        Cause.EXTERNAL_BOTTLENECK,
        operator.id(),
        "A subtask of %s has been busy for %s without finishing a record."
            .formatted(job.handle(operator), words(Units.duration(job.lately.seconds()))),
        "Its TaskManager's thread dump shows what it waits for. Give that call a time-out.",
        List.of(),
        Gain.of(Gain.Measure.CAPACITY, 0, job.capacity(job.model, job.parallelism).after()));
  }

  /**
   * A watermark that never began shows as none, which is a fault only where windows wait for it.
   */
  private static Optional<Finding> watermark(Examination job, Operator operator) {
    double now = lowestWatermark(job.snapshot(), operator);
    int since = job.run.size() - 1;
    while (since > 0
        && Double.compare(lowestWatermark(job.run.get(since - 1), operator), now) == 0) {
      since--;
    }
    Duration stood = Duration.between(job.run.get(since).at(), job.snapshot().at());
    boolean expected =
        Double.isNaN(now) ? operator.has(Operator.Trait.EVENT_TIME) : now < (double) Long.MAX_VALUE;
    if (!expected
        || job.activity(operator).in() == 0
        || stood.compareTo(SHORTEST) < 0
        || Units.seconds(stood) < MOSTLY * Units.seconds(job.seen())) {
      return Optional.empty();
    }
    String evidence =
        "%s takes in %s and keeps up, but %s for at least %s.%s"
            .formatted(
                job.handle(operator),
                new Rate(job.activity(operator).in()),
                Double.isNaN(now) ? "has had no watermark" : "its watermark has stood still",
                words(stood),
                silentReaders(job));
    double delay = job.network.predict(job.parallelism).delaySeconds();
    return Optional.of(
        new Finding(
            Cause.STALLED_WATERMARK,
            operator.id(),
            evidence,
            "Let the watermark pass over idle partitions, and check that every source assigns one."
                + " More slots would not help.",
            List.of(".withIdleness(Duration.ofMinutes(1)) // on the source's WatermarkStrategy"),
            Gain.of(Gain.Measure.DELAY, Units.seconds(stood) + delay, delay)
                .provided("if an idle partition holds it")));
  }

  private static double lowestWatermark(Snapshot snapshot, Operator operator) {
    return snapshot.operator(operator.id()).subtasks().stream()
        .mapToDouble(SubtaskSample::watermark)
        .min()
        .orElseThrow();
  }

  private static String silentReaders(Examination job) {
    for (Operator operator : job.graph.operators()) {
      long silent = Math.round(job.activity(operator).sum(it -> it.out() == 0 ? 1 : 0));
      if (operator.isSource() && silent > 0) {
        return " No record came from %d of the %s of %s."
            .formatted(silent, count(job.subtasks(operator), "reader"), job.handle(operator));
      }
    }
    return "";
  }
}
