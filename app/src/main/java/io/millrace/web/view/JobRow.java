package io.millrace.web.view;

import static java.lang.Double.NaN;

import io.millrace.job.JobKey;
import io.millrace.scale.Notice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one job stood at its newest sample.
 *
 * @param id null for a job of which nothing is recorded, and which so has no page
 * @param mode off, advise, apply, or the brake that is on
 * @param taskManagers of its whole cluster
 * @param recentRates the load of its last minutes, to draw small
 */
public record JobRow(
    @Nullable Long id,
    String name,
    String cluster,
    Status status,
    @Nullable String mode,
    double seenAt,
    double rate,
    double delaySeconds,
    double sloSeconds,
    @Nullable Integer slots,
    @Nullable Integer taskManagers,
    Cost cost,
    List<Notice> notes,
    List<Float> recentRates) {

  /** Whether a job meets its objective. */
  public enum Status {
    MET,
    LATE,
    /** It has just restarted, or its metrics are incomplete. */
    UNKNOWN,
    /** It is watched, but gives no samples. */
    UNREACHABLE,
    /** It has not been seen for a while, though other jobs have. */
    GONE,
    OFF;

    /** Whether the job counts as one of the fleet. */
    boolean isHeld() {
      return this != GONE && this != OFF;
    }

    /** Whether the job's newest sample tells of the present. */
    public boolean isSeen() {
      return isHeld() && this != UNREACHABLE;
    }
  }

  static JobRow neverWatched(JobKey job) {
    Cost none = new Cost(0, 0, NaN, 0, 0, 0, 0);
    return new JobRow(
        null,
        job.name(),
        job.cluster(),
        Status.OFF,
        "off",
        NaN,
        NaN,
        NaN,
        NaN,
        null,
        null,
        none,
        List.of(),
        List.of());
  }
}
