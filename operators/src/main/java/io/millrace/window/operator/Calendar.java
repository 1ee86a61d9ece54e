package io.millrace.window.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys that need attention, by time: one entry per key instead of a timer per window. It is not
 * stored, since each cell knows when it is due. An entry whose cell is due at another time is
 * stale. No key has two entries for one time.
 */
final class Calendar {
  /** Small enough for a batch's keys to fit in the CPU's cache together. */
  private static final int BATCH = 64;

  private final TreeMap<Long, Day> days = new TreeMap<>();
  private @Nullable Day recent;

  /** The entries of one time. */
  private static final class Day {
    private final long time;
    private final List<List<Object>> batches = new ArrayList<>(1);
    private List<Object> last = new ArrayList<>(1);
    private @Nullable Set<Object> staleKeys;

    Day(long time) {
      this.time = time;
      batches.add(last);
    }

    void add(Object key, Object handle) {
      if (staleKeys != null && staleKeys.remove(key)) {
        return;
      }
      if (last.size() == BATCH) {
        last = new ArrayList<>(BATCH);
        batches.add(last);
      }
      last.add(handle);
    }
  }

  void add(long time, Object key, Object handle) {
    if (recent == null || recent.time != time) {
      recent = days.computeIfAbsent(time, Day::new);
    }
    recent.add(key, handle);
  }

  /** Notes that a key's entry has become stale. It serves again if the key returns to its time. */
  void leave(long time, Object key) {
    Day day = requireNonNull(days.get(time));
    if (day.staleKeys == null) {
      day.staleKeys = new HashSet<>();
    }
    day.staleKeys.add(key);
  }

  boolean isEmpty() {
    return days.isEmpty();
  }

  /** The earliest time with an entry, if there is one. */
  long firstTime() {
    return days.firstKey();
  }

  /** Removes the entries of the earliest time, and returns them in batches. */
  List<List<Object>> takeFirst() {
    recent = null;
    return days.pollFirstEntry().getValue().batches;
  }
}
