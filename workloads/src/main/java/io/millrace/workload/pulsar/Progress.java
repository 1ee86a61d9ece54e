package io.millrace.workload.pulsar;

import static org.apache.flink.util.Preconditions.checkState;

import io.millrace.workload.load.Partition;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * How far one partition has been written and read. Pulsar's message ids cannot be subtracted, so a
 * message's place is the start time of the feed that wrote it, then its number within that feed.
 * One thread reads; any may report a write or ask.
 */
final class Progress {
  /** The start time in a position from which nothing has been read yet. */
  static final long NO_FEED = 0;

  private final NavigableMap<Long, Long> writtenByFeed = new ConcurrentSkipListMap<>();
  private volatile Partition position;

  Progress(Partition position) {
    this.position = position;
  }

  Partition position() {
    return position;
  }

  void written(long feed, long number) {
    writtenByFeed.merge(feed, number + 1, Math::max);
  }

  /** Moves past a message, and says whether it is new: the broker repeats some after a restart. */
  boolean advanceTo(long feed, long number) {
    Partition at = position;
    long expected = feed == at.startMillis() ? at.offset() : 0;
    if (feed < at.startMillis() || number < expected) {
      return false;
    }
    checkState(
        number == expected || at.startMillis() == NO_FEED,
        "Pulsar no longer delivers the next records of partition %s; restore the job from its"
            + " newest checkpoint, or start it afresh.",
        at.index());
    position = new Partition(at.index(), at.count(), feed, number + 1);
    return true;
  }

  long backlog() {
    Partition at = position;
    if (at.startMillis() == NO_FEED) {
      return 0;
    }
    long ofThisFeed = writtenByFeed.getOrDefault(at.startMillis(), 0L) - at.offset();
    return writtenByFeed.tailMap(at.startMillis(), false).values().stream()
        .reduce(Math.max(0, ofThisFeed), Long::sum);
  }
}
