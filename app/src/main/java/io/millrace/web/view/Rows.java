package io.millrace.web.view;

import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.store.Control;
import io.millrace.store.Excerpt;
import io.millrace.store.Roster;
import io.millrace.store.Store;
import io.millrace.watch.Pulse;
import io.millrace.web.view.JobRow.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins what is recorded of jobs with their modes and their loops, as those are at one moment. */
final class Rows {
  /** A job whose newest sample is older than this is no longer being seen. */
  static final Duration FRESH = Duration.ofMinutes(2);

  private static final Duration RECENT = Duration.ofMinutes(10);
  private static final int RECENT_STEPS = 48;

  private final Store store;
  private final Map<JobKey, Pulse.State> loops;
  private final Map<JobKey, Control> controls;

  Rows(Store store, Optional<Pulse> pulse) {
    this.store = store;
    loops = pulse.map(Pulse::states).orElse(Map.of());
    controls = store.controls().all().stream().collect(Collectors.toMap(Control::job, it -> it));
  }

  /** A job's row, for a range that ends at the newest sample of this or another job. */
  JobRow of(Roster.Entry job, Duration range, Instant until) {
    Optional<Status> absence = absence(job, until);
    Optional<Sample> newest =
        absence.map(Status::isHeld).orElse(true)
            ? new Excerpt(store, job, Duration.ZERO, job.seenAt()).samples(1).stream().findFirst()
            : Optional.empty();
    Optional<Snapshot> snapshot = newest.map(Sample::snapshot);
    Optional<Sample.Reading> reading =
        newest.flatMap(Sample::reading).filter(it -> absence.isEmpty());
    Optional<Standing> standing = job.standing();
    return new JobRow(
        job.id(),
        job.key().name(),
        job.key().cluster(),
        absence
            .or(() -> reading.map(it -> it.late() ? Status.LATE : Status.MET))
            .orElse(Status.UNKNOWN),
        Optional.ofNullable(controls.get(job.key())).map(Control::state).orElse(null),
        Seconds.of(job.seenAt()),
        reading.map(it -> it.arrivals().perSecond()).orElse(Double.NaN),
        Seconds.of(reading.map(it -> it.delay().total())),
        Seconds.of(standing.flatMap(Standing::objective)),
        snapshot.map(it -> it.parallelism().slots(it.graph())).orElse(null),
        snapshot.map(it -> it.cluster().taskManagers()).orElse(null),
        Cost.of(
            new Excerpt(store, job, range, until).totals(),
            standing.filter(Standing::applies).isPresent()),
        standing.filter(it -> absence.isEmpty()).map(Standing::notices).orElse(List.of()),
        new Excerpt(store, job, RECENT, until)
            .steps(RECENT_STEPS).stream()
                .map(it -> (float) it.arrivals())
                .filter(Float::isFinite)
                .toList());
  }

  /** The jobs that have been off from the start, and so are not among those recorded. */
  Stream<JobKey> neverWatched(List<Roster.Entry> recorded) {
    Set<JobKey> keys = recorded.stream().map(Roster.Entry::key).collect(Collectors.toSet());
    return controls.keySet().stream().filter(it -> isOff(it) && !keys.contains(it));
  }

  /** Why the job's newest sample no longer holds, if it does not. */
  private Optional<Status> absence(Roster.Entry job, Instant until) {
    Pulse.State loop = loops.getOrDefault(job.key(), Pulse.State.IDLE);
    if (isOff(job.key())) {
      return Optional.of(Status.OFF);
    } else if (loop == Pulse.State.UNREACHABLE || job.seenAt().plus(FRESH).isBefore(until)) {
      return Optional.of(loop == Pulse.State.IDLE ? Status.GONE : Status.UNREACHABLE);
    }
    return Optional.empty();
  }

  private boolean isOff(JobKey job) {
    Control control = controls.get(job);
    return control != null && control.mode() == Mode.OFF;
  }
}
