package io.millrace.predict;

import io.millrace.job.Activity;
import java.util.Arrays;

/**
 * Sees through one reader's backlog that is reported in steps. Kafka's consumer learns where a
 * partition ends only when it fetches, and a reader that is behind works on one fetch for many
 * intervals. Nothing seems to arrive during such a gap, and then all of it at once. So the rate
 * from before holds through a gap, and at its end gives way to the mean over it.
 */
final class FetchGaps {
  /** Behind a backlog, arrivals below this share of what is read may be a gap. */
  private static final double QUIET = 0.25;

  /** The rates outside gaps. Their median ignores a dump, even one that spans two intervals. */
  private final double[] recent = new double[5];

  private int oldest;
  private double gapSeconds;
  private double gapRecords;

  /** A gap whose beginning was not seen ends with more than arrived during it. */
  private boolean seenWhole;

  FetchGaps(double rate) {
    Arrays.fill(recent, rate);
  }

  /** What to add to the rate that an interval shows; exactly 0 outside a gap. */
  double correction(double seconds, Activity.Subtask reader) {
    double shown = reader.in() + reader.backlogGrowth();
    boolean quiet = reader.backlog() > 0 && shown < QUIET * reader.in();
    if (!quiet && gapSeconds == 0) {
      recent[oldest] = shown;
      oldest = (oldest + 1) % recent.length;
      seenWhole = true;
      return 0;
    }
    gapSeconds += seconds;
    gapRecords += seconds * shown;
    if (quiet) {
      return Math.max(0, before() - shown);
    }
    if (seenWhole || before() == 0) {
      Arrays.fill(recent, gapRecords / gapSeconds);
    }
    gapSeconds = 0;
    gapRecords = 0;
    seenWhole = true;
    return before() - shown;
  }

  private double before() {
    return Math.max(0, Arrays.stream(recent).sorted().toArray()[recent.length / 2]);
  }
}
