package io.millrace.split;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Keeps a job from ending while a test disturbs it, and makes it fail on request. */
final class Pace {
  private static final AtomicLong STEPS = new AtomicLong();
  private static final AtomicBoolean FAIL = new AtomicBoolean();
  private static volatile Slow slow = Slow.NOTHING;
  private static volatile long allowed;

  /** Slow workers fill the network's buffers, which an aligned barrier would take long to pass. */
  enum Slow {
    NOTHING,
    SOURCE,
    WORKERS
  }

  private Pace() {}

  static void set(Slow where) {
    STEPS.set(0);
    allowed = 0;
    FAIL.set(false);
    slow = where;
  }

  /** Lets the slow part do so many more records briskly, and waits for that. It then crawls. */
  static void advance(int records) {
    allowed = STEPS.get() + records;
    Cluster.patiently().until(() -> STEPS.get() >= allowed);
  }

  static void failAWorker() {
    FAIL.set(true);
    allowed = STEPS.get() + 200;
    Cluster.patiently().untilFalse(FAIL);
  }

  static long atSource(long number) {
    if (slow == Slow.SOURCE) {
      step(1);
    }
    return number;
  }

  /** Stands for the work on so many records. */
  static void atWorker(int records) {
    if (FAIL.compareAndSet(true, false)) {
      throw new IllegalStateException("The planned failure");
    }
    if (slow == Slow.WORKERS) {
      step(records);
    }
  }

  private static void step(int records) {
    long micros = STEPS.addAndGet(records) <= allowed ? 50 : 10_000;
    LockSupport.parkNanos(1000 * Math.min(records * micros, 100_000));
  }
}
