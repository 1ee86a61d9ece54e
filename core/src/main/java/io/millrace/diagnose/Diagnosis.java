package io.millrace.diagnose;

import static java.util.Comparator.comparingDouble;

import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Assessment;
import io.millrace.predict.Learned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What holds a job back now.
 *
 * @param seen how much of the job's present run it rests on; zero when that is too little to tell
 * @param findings the most pressing first: what stops the job, what limits it, what delays it and
 *     what it wastes
 * @param notes what is worth knowing, but no fault
 */
public record Diagnosis(Duration seen, List<Finding> findings, List<String> notes) {
  /** How far back from the newest sample a diagnosis needs to see. */
  public static final Duration SPAN = Duration.ofSeconds(90);

  /** How many samples, spread over that span, are enough. They hold running totals. */
  public static final int SAMPLES = 10;

  /** For a job of which too little has been seen. */
  public static final Diagnosis UNKNOWN =
      new Diagnosis(
          Duration.ZERO,
          List.of(),
          List.of(
              "Too little was seen since the job last started or was rescaled; watch it for a"
                  + " minute."));

  /** A backlog of fewer seconds is not worth a note. */
  private static final Duration BEHIND = Duration.ofSeconds(10);

  public Diagnosis {
    findings = List.copyOf(findings);
    notes = List.copyOf(notes);
  }

  /**
   * Diagnoses the run that the newest snapshot belongs to.
   *
   * @param stored what the autopilot had learned; the snapshots bring it up to date
   * @param recent oldest first: about {@link #SAMPLES} from the last {@link #SPAN}
   * @param objective for the 95th-percentile delay; without one, only a gross delay is a finding
   */
  public static Diagnosis of(Learned stored, List<Snapshot> recent, Optional<Duration> objective) {
    return Examination.of(stored, recent, objective).map(Diagnosis::from).orElse(UNKNOWN);
  }

  /** Whether enough was seen. Only then does a lack of findings mean that the job is healthy. */
  public boolean known() {
    return !seen.isZero();
  }

  private static Diagnosis from(Examination job) {
    List<Finding> findings = new ArrayList<>();
    Optional<Finding> checkpoints = SlowCheckpoints.in(job);
    Optional<Finding> stopping =
        checkpoints.filter(it -> it.gain().measure() == Gain.Measure.CAPACITY);
    Optional<Finding> memory = MemoryPressure.in(job);
    memory.ifPresent(findings::add);
    stopping.ifPresent(findings::add);
    findings.addAll(Standstill.in(job));
    // Collections and snapshots pass for work, so the costs of a job with either are not its own.
    if (memory.isEmpty() && stopping.isEmpty()) {
      findings.addAll(Bottlenecks.in(job));
    }
    checkpoints.filter(it -> stopping.isEmpty()).ifPresent(findings::add);
    if (job.keepsUp()) {
      Stream.of(Hops.buffers(job), Hops.toFuse(job), Size.forObjective(job))
          .flatMap(Optional::stream)
          .sorted(comparingDouble(it -> it.gain().after() - it.gain().before()))
          .forEach(findings::add);
      Size.surplus(job).ifPresent(findings::add);
    }
    return new Diagnosis(job.seen(), findings, notes(job, findings.isEmpty()));
  }

  private static List<String> notes(Examination job, boolean healthy) {
    Assessment now = job.assessment;
    Duration delay = now.delay().total();
    if (now.unmetDemand()) {
      return List.of(
          "A source is held back and reports no backlog, so remedies are sized for %s."
              .formatted(job.network.demand().total()));
    } else if (now.load().stopped()) {
      return List.of("Hardly any records arrive, so the job's capacity is not put to the test.");
    } else if (healthy && now.behind().compareTo(BEHIND) > 0) {
      String behind = Units.words(now.behind());
      return List.of(
          job.lately.saturated()
              ? "The job is working off a backlog of %s.".formatted(behind)
              : "The job is %s behind, and not busy. Look at what it reads from."
                  .formatted(behind));
    } else if (healthy && job.misses(Units.seconds(delay))) {
      return List.of(
          "The delay of %s is over the objective, and no remedy is predicted to cure that."
              .formatted(Units.words(delay)));
    }
    return List.of();
  }
}
