package io.millrace.window.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/**
 * How far each key group's windows had fired when the restored snapshot was taken. Flink starts
 * watermarks afresh after a restore, which would let a late record open a window a second time. It
 * is kept per key group because under unaligned checkpoints subtasks stop at different watermarks.
 */
public final class Cutoffs {
  private final ListState<long[]> state;
  private final KeyGroupRange groups;
  private final int groupCount;
  private final long[] times;
  private long latest = Long.MIN_VALUE;

  public Cutoffs(OperatorStateStore store, KeyGroupRange groups, int groupCount) throws Exception {
    this.groups = groups;
    this.groupCount = groupCount;
    this.times = new long[groups.getNumberOfKeyGroups()];
    this.state =
        store.getUnionListState(
            new ListStateDescriptor<>(
                "millrace-cutoffs", PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO));
    Arrays.fill(times, Long.MIN_VALUE);
    for (long[] range : state.get()) {
      long last = Math.min(range[1], groups.getEndKeyGroup());
      for (long group = Math.max(range[0], groups.getStartKeyGroup()); group <= last; group++) {
        times[(int) group - groups.getStartKeyGroup()] = range[2];
        latest = Math.max(latest, range[2]);
      }
    }
  }

  /** The time through which a key's windows have fired, when the subtask is at {@code now}. */
  public long of(Object key, long now) {
    if (now >= latest) {
      return now;
    }
    int group = KeyGroupRangeAssignment.assignToKeyGroup(key, groupCount);
    return Math.max(now, times[group - groups.getStartKeyGroup()]);
  }

  /** Stores runs of key groups as their first, their last and their time. */
  public void snapshot(long now) throws Exception {
    List<long[]> ranges = new ArrayList<>();
    // After the end of input no window is left, and a job that is resumed starts afresh.
    for (int i = 0; i < times.length && now != Long.MAX_VALUE; i++) {
      long group = (long) groups.getStartKeyGroup() + i;
      long time = Math.max(now, times[i]);
      if (i > 0 && ranges.get(ranges.size() - 1)[2] == time) {
        ranges.get(ranges.size() - 1)[1] = group;
      } else {
        ranges.add(new long[] {group, group, time});
      }
    }
    state.update(ranges);
  }
}
