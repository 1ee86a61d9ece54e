package io.millrace.window.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys that need attention, by time: one entry per key instead of a timer per window. It is not
 * stored, since each cell knows when it is due. An entry whose cell is due at another time is
 * stale.
 */
final class Calendar {
  /** Small enough for a batch's keys to fit in the CPU's cache together. */
  private static final int BATCH = 64;

  private final TreeMap<Long, List<List<Object>>> days = new TreeMap<>();
  private long recentTime;
  private @Nullable List<Object> recent;

  void add(long time, Object handle) {
    if (recent == null || recentTime != time || recent.size() == BATCH) {
      List<List<Object>> day = days.computeIfAbsent(time, unused -> new ArrayList<>(1));
      if (day.isEmpty() || day.get(day.size() - 1).size() == BATCH) {
        day.add(new ArrayList<>(day.isEmpty() ? 1 : BATCH));
      }
      recent = day.get(day.size() - 1);
      recentTime = time;
    }
    recent.add(handle);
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
    return days.pollFirstEntry().getValue();
  }
}
