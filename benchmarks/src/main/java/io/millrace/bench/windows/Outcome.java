package io.millrace.bench.windows;

import java.io.Serializable;
import java.util.Map;

/**
 * What one trial measured, after its warm-up.
 *
 * @param cpuNanos the process's CPU time per event
 * @param heapMegabytes the heap in use at the end, after garbage collection
 * @param pauseMillis the longest time in which nothing reached the sink
 * @param checksums of all results, by the end of their window
 */
record Outcome(
    double cpuNanos,
    double eventsPerSecond,
    double heapMegabytes,
    double pauseMillis,
    int checkpoints,
    Map<Long, Long> checksums)
    implements Serializable {

  /** Fails unless both have the same results for all the window ends that both trials reached. */
  void requireSameResults(Outcome other) {
    Map<Long, Long> fewer = checksums.size() < other.checksums.size() ? checksums : other.checksums;
    Map<Long, Long> more = checksums.size() < other.checksums.size() ? other.checksums : checksums;
    if (fewer.isEmpty() || !more.entrySet().containsAll(fewer.entrySet())) {
      throw new IllegalStateException("Two engines gave different results, or none.");
    }
  }
}
