package io.millrace.bench.windows;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Measures the one trial of this JVM. The source tells it of each watermark, and at both ends of
 * the measured span waits until that watermark has reached the sink, so that no event is in flight.
 */
final class Meter {
  /** Static, because engines copy their sources and sinks. */
  static final Meter OF_THIS_JVM = new Meter();

  final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  private final Map<Long, Long> checksums = new ConcurrentHashMap<>();
  private volatile long sinkWatermark = Long.MIN_VALUE;
  private volatile @Nullable Reading start;
  private final AtomicInteger checkpoints = new AtomicInteger();

  // The sink's own; the source reads them only after the watermark that follows.
  private long end;
  private long checksum;
  private long results;
  private long lastArrival;
  private long longestPause;

  private record Reading(long events, long cpuNanos, long wallNanos) {
    static Reading now(long events) {
      long cpu =
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
      return new Reading(events, cpu, System.nanoTime());
    }
  }

  /** Whether the source, having sent this watermark, may go on. If not, it has to ask again. */
  boolean mayContinue(Trial trial, Script<?> script, long watermark) {
    Reading began = start;
    boolean atBoundary =
        began == null
            ? script.elapsed().compareTo(trial.warmUp()) >= 0
            : trial.isOver(script.elapsed(), Duration.ofNanos(System.nanoTime() - began.wallNanos));
    if (!atBoundary) {
      return true;
    }
    if (sinkWatermark < watermark || outcome.isDone()) {
      return false;
    }
    if (began == null) {
      checkpoints.set(0);
      start = Reading.now(script.events());
      return true;
    }
    Reading ended = Reading.now(script.events());
    double events = ended.events - began.events;
    double pauseMillis = longestPause / 1e6;
    System.gc();
    outcome.complete(
        new Outcome(
            (ended.cpuNanos - began.cpuNanos) / events,
            events * 1e9 / (ended.wallNanos - began.wallNanos),
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
            pauseMillis,
            checkpoints.get(),
            Map.copyOf(checksums)));
    return false;
  }

  void onResult(Result result) {
    if (result.end != end) {
      closeChecksum();
      end = result.end;
    }
    long mixed = (result.keyHash * 31L + result.sum) * 0x9E3779B97F4A7C15L + result.max;
    checksum += (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L + 1;
    if (++results % 1024 == 0) {
      noteArrival();
    }
  }

  void onWatermark(long time) {
    closeChecksum();
    noteArrival();
    sinkWatermark = time;
  }

  void onCheckpoint() {
    checkpoints.incrementAndGet();
  }

  private void closeChecksum() {
    if (checksum != 0) {
      checksums.merge(end, checksum, Long::sum);
      checksum = 0;
    }
  }

  private void noteArrival() {
    long now = System.nanoTime();
    Reading began = start;
    if (began != null) {
      longestPause = Math.max(longestPause, now - Math.max(lastArrival, began.wallNanos));
    }
    lastArrival = now;
  }
}
