package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A job's snapshots, oldest first, through all its restarts and deployments. */
public record Recording(List<Snapshot> snapshots) {
  public Recording {
    snapshots = List.copyOf(snapshots);
  }

  /** Without the versions of the job that have been replaced. */
  public Recording ofNewestVersion() {
    if (snapshots.isEmpty()) {
      return this;
    }
    int version = snapshots.get(snapshots.size() - 1).graph().version();
    return new Recording(snapshots.stream().filter(it -> it.graph().version() == version).toList());
  }

  /**
   * Intervals that do not overlap, each at least so long. None spans a restart or begins at a
   * snapshot with counts missing.
   */
  public List<Interval> intervals(Duration shortest) {
    List<Interval> intervals = new ArrayList<>();
    Snapshot from = null;
    for (Snapshot to : snapshots) {
      if (from == null || !from.complete() || !Interval.sameRun(from, to)) {
        from = to;
        continue;
      }
      Instant earliestEnd = from.at().plus(shortest);
      Optional<Interval> interval =
          to.at().isBefore(earliestEnd) ? Optional.empty() : Interval.between(from, to);
      if (interval.isPresent()) {
        intervals.add(interval.get());
        from = to;
      }
    }
    return intervals;
  }
}
