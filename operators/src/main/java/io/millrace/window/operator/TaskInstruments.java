package io.millrace.window.operator;

import io.millrace.pack.Effort;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.runtime.metrics.TimerGauge;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;

/**
 * The instruments of a running subtask.
 *
 * <p>Only a collection shows how much of the heap is live, and the next may come too late. So the
 * estimate is what the last one left of the old generation, plus what the packing windows of this
 * JVM have grown by since.
 */
final class TaskInstruments implements Instruments {
  /** Reading unpacks nothing past this share of the heap, since one firing can unpack it all. */
  private static final double MOST_FOR_UNPACKING = 0.7;

  private static final long HEAP_INTERVAL_NANOS = 2_000_000_000;
  private static final AtomicLong ALL_STATE_BYTES = new AtomicLong();
  private static final AtomicInteger SUBTASKS = new AtomicInteger();

  /** The JVM offers usage thresholds only on the pools that objects stay in. */
  private static final List<MemoryPoolMXBean> OLD_GENERATION =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private static final long LIMIT =
      OLD_GENERATION.stream()
          .mapToLong(pool -> pool.getUsage().getMax())
          .filter(bytes -> bytes > 0)
          .max()
          .orElse(Runtime.getRuntime().maxMemory());

  private final Effort effort;
  private final TimerGauge idle;
  private final long began = System.nanoTime();
  private final long idleMillisAtStart;
  private long reportedBytes;
  private long nextHeapReading;
  private long stateAtReading;
  private long leftByCollection;
  private long stateAtCollection;

  TaskInstruments(Effort effort, TaskIOMetricGroup task) {
    this.effort = effort;
    this.idle = task.getIdleTimeMsPerSecond();
    this.idleMillisAtStart = idle.getAccumulatedCount();
    SUBTASKS.incrementAndGet();
  }

  @Override
  public long elapsedNanos() {
    return System.nanoTime() - began;
  }

  @Override
  public long busyNanos() {
    return elapsedNanos() - (idle.getAccumulatedCount() - idleMillisAtStart) * 1_000_000;
  }

  @Override
  public double decodeNanos() {
    return effort.decodeNanos();
  }

  @Override
  public double encodeNanos() {
    return effort.encodeNanos();
  }

  @Override
  public Heap heap(long stateBytes) {
    long allState = ALL_STATE_BYTES.addAndGet(stateBytes - reportedBytes);
    reportedBytes = stateBytes;
    long now = elapsedNanos();
    // Asking the JVM costs more than all else here, so it waits for time or for growth.
    if (now >= nextHeapReading || allState - stateAtReading > LIMIT / 200) {
      stateAtReading = allState;
      nextHeapReading = now + HEAP_INTERVAL_NANOS;
      noteCollection(allState);
    }
    long live = Math.max(allState, leftByCollection + allState - stateAtCollection);
    if (live > MOST_FOR_UNPACKING * LIMIT) {
      live = Math.min(live, Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
    return new Heap(
        (double) live / LIMIT, (long) (MOST_FOR_UNPACKING * LIMIT - live) / SUBTASKS.get());
  }

  void close() {
    ALL_STATE_BYTES.addAndGet(-reportedBytes);
    SUBTASKS.decrementAndGet();
  }

  private void noteCollection(long allState) {
    long left = 0;
    for (MemoryPoolMXBean pool : OLD_GENERATION) {
      MemoryUsage usage = pool.getCollectionUsage();
      left += usage == null ? 0 : usage.getUsed();
    }
    if (left != leftByCollection) {
      leftByCollection = left;
      stateAtCollection = allState;
    }
  }
}
