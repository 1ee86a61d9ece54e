package io.millrace.bench.compression;

import static java.util.Objects.requireNonNull;

import io.millrace.agent.train.Outcome;
import io.millrace.pack.PackingStatus;
import io.millrace.workload.course.Course;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the time of the one {@link LiveRun} of this JVM, and scores its seconds as an episode does.
 * A result's latency counts from when its watermark was due at the source.
 */
final class Onlooker {
  /** Static, because Flink copies its operators. */
  static final Onlooker OF_THIS_JVM = new Onlooker();

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  private volatile long watermark = Long.MIN_VALUE;
  private volatile @Nullable Origin origin;

  // The windows' thread's own; others read them only after the watermark that follows.
  private Outcome outcome = Outcome.NONE;
  private Duration latency = Duration.ZERO;
  private Duration controllerTime = Duration.ZERO;
  private long firings;
  private long thread;

  private record Origin(long time, long nanos, long cpuNanos, Duration controllerTime) {
    long due(long eventTime) {
      return nanos + (eventTime - time) * 1_000_000;
    }
  }

  /** Is shown each status of the windows, which comes right after any firing. */
  void see(PackingStatus status) {
    Origin began = origin;
    if (status.time() <= watermark) {
      return;
    }
    long time = status.time() + 1;
    if (began != null) {
      if (status.costs().firings() > firings) {
        latency = Duration.ofNanos(System.nanoTime() - began.due(time));
      }
      if (time % 1000 == 0) {
        outcome = outcome.plus(Outcome.of(latency, Course.BOUND, (double) status.stateBytes()));
      }
    } else {
      latency = status.outputLatency();
      thread = Thread.currentThread().getId();
    }
    firings = status.costs().firings();
    controllerTime = status.controllerTime();
    watermark = status.time();
  }

  /** For windows that show no status: the input then waits for nothing. */
  void expectNothing() {
    watermark = Long.MAX_VALUE;
    thread = Thread.currentThread().getId();
  }

  /** Waits until the windows have reached an event time, and lets real time begin there. */
  void startClockAt(long time) {
    awaitWindows(time);
    origin = new Origin(time, System.nanoTime(), THREADS.getThreadCpuTime(thread), controllerTime);
  }

  void awaitDue(long time) {
    Origin began = origin;
    while (began != null && System.nanoTime() < began.due(time)) {
      LockSupport.parkNanos(began.due(time) - System.nanoTime());
    }
  }

  /** Waits until the windows have reached an event time, and then holds the input back for good. */
  void endAt(long time) throws InterruptedException {
    awaitWindows(time);
    over.complete(true);
    Thread.sleep(Long.MAX_VALUE);
  }

  LiveRun.Measured measured() {
    Origin began = requireNonNull(origin);
    long cpu = THREADS.getThreadCpuTime(thread) - began.cpuNanos;
    return new LiveRun.Measured(
        outcome, 100.0 * controllerTime.minus(began.controllerTime).toNanos() / cpu);
  }

  private void awaitWindows(long time) {
    while (watermark < time - 1) {
      LockSupport.parkNanos(1_000_000);
    }
  }
}
