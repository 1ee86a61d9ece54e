package io.millrace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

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
    cut(snapshots.iterator(), shortest, intervals::add);
    return intervals;
  }

  /** Passes on the {@link #intervals} of snapshots that need not all be in memory. */
  public static void cut(
      Iterator<Snapshot> snapshots, Duration shortest, Consumer<Interval> intervals) {
    Snapshot from = null;
    while (snapshots.hasNext()) {
      Snapshot to = snapshots.next();
      if (from == null || !from.complete() || !Interval.sameRun(from, to)) {
        from = to;
        continue;
      }
      Instant earliestEnd = from.at().plus(shortest);
      Optional<Interval> interval =
          to.at().isBefore(earliestEnd) ? Optional.empty() : Interval.between(from, to);
      if (interval.isPresent()) {
        intervals.accept(interval.get());
        from = to;
      }
    }
  }
}
