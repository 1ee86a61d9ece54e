package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.OperatorSample;

/**
 * What only a source's readers show: how many partitions there are, and how fast they can fetch.
 *
 * <p>A reader that waits for its fetcher thread counts as idle. When it is idle although records
 * wait and nothing holds it back, its present speed is its capacity, whatever busy time says.
 */
final class Readers {
  /** A backlog worth fewer seconds of reading is only records on their way. */
  private static final double STANDING_SECONDS = 2;

  private static final int CONFIRMATIONS = 2;
  private static final double IDLE = 0.2;

  /** A reader with no record, when the others have read this many each, has no partition. */
  private static final double RECORDS_TO_TELL = 1000;

  private double fetchCost;
  private int partitions;
  private int starvedIntervals;

  Readers(OperatorModel known) {
    fetchCost = known.fetchCost();
    partitions = known.partitions();
  }

  void add(Activity activity, OperatorSample sample, double seconds, boolean blocked) {
    partitions = sample.partitions() > 0 ? sample.partitions() : inferPartitions(activity, sample);

    double fastestStarved = blocked ? 0 : activity.max(it -> isStarved(it, seconds) ? it.in() : 0);
    starvedIntervals = fastestStarved > 0 ? starvedIntervals + 1 : 0;
    if (starved()) {
      fetchCost = 1 / fastestStarved;
    }
    fetchCost = Math.min(fetchCost, 1 / activity.max(Activity.Subtask::in));
  }

  /** Whether fetching is what limits the source now. */
  boolean starved() {
    return starvedIntervals >= CONFIRMATIONS;
  }

  double fetchCost() {
    return fetchCost;
  }

  int partitions() {
    return partitions;
  }

  private static boolean isStarved(Activity.Subtask reader, double seconds) {
    double backlogBefore = reader.backlog() - reader.backlogGrowth() * seconds;
    boolean idle = reader.idle() > IDLE || Double.isNaN(reader.busy());
    return idle && Math.min(backlogBefore, reader.backlog()) > STANDING_SECONDS * reader.in();
  }

  private int inferPartitions(Activity activity, OperatorSample sample) {
    int running = (int) sample.subtasks().stream().filter(reader -> !reader.finished()).count();
    if (running > 0 && running < activity.parallelism()) {
      return running;
    }
    int fed = (int) activity.sum(reader -> reader.total() > 0 ? 1 : 0);
    if (fed < activity.parallelism()
        && activity.sum(Activity.Subtask::total) > RECORDS_TO_TELL * fed) {
      return fed;
    }
    return fed > partitions ? 0 : partitions;
  }
}
