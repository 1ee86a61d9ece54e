package io.millrace.web.view;

import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.Notice;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.store.Excerpt;
import io.millrace.store.Roster;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one job stood at its newest sample.
 *
 * @param taskManagers of its whole cluster
 * @param recentRates the load of its last minutes, to draw small
 */
public record JobRow(
    long id,
    String name,
    String cluster,
    Status status,
    @Nullable String mode,
    double seenAt,
    double rate,
    double delaySeconds,
    @Nullable Double sloSeconds,
    int slots,
    int taskManagers,
    Cost cost,
    List<Notice> notes,
    List<Float> recentRates) {

  /** Whether a job meets its objective. */
  public enum Status {
    MET,
    LATE,
    /** It has just restarted, or its metrics are incomplete. */
    UNKNOWN,
    UNREACHABLE,
    /** It has not been seen for a while, though other jobs have. */
    GONE;

    /** Whether the job's newest sample tells of the present. */
    public boolean isSeen() {
      return this != UNREACHABLE && this != GONE;
    }
  }

  /**
   * @param absence why the newest sample no longer holds, if it does not
   */
  static JobRow of(
      Roster.Entry job,
      Sample newest,
      Optional<Status> absence,
      Excerpt.Totals totals,
      List<Excerpt.Step> recent) {
    Snapshot snapshot = newest.snapshot();
    Optional<Sample.Reading> reading = newest.reading().filter(it -> absence.isEmpty());
    Optional<Standing> standing = job.standing();
    return new JobRow(
        job.id(),
        job.key().name(),
        job.key().cluster(),
        reading
            .map(it -> it.late() ? Status.LATE : Status.MET)
            .or(() -> absence)
            .orElse(Status.UNKNOWN),
        standing.map(it -> it.applies() ? "apply" : "advise").orElse(null),
        Seconds.of(job.seenAt()),
        reading.map(it -> it.arrivals().perSecond()).orElse(Double.NaN),
        reading.map(it -> Units.seconds(it.delay().total())).orElse(Double.NaN),
        standing.flatMap(Standing::objective).map(Units::seconds).orElse(null),
        snapshot.parallelism().slots(snapshot.graph()),
        snapshot.cluster().taskManagers(),
        Cost.of(totals, standing.filter(Standing::applies).isPresent()),
        standing.filter(it -> absence.isEmpty()).map(Standing::notices).orElse(List.of()),
        recent.stream().map(it -> (float) it.arrivals()).filter(Float::isFinite).toList());
  }
}
