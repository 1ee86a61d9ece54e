package io.millrace.workload.stage;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A fixed cost per record. No sleep or loop ends on the dot, so what one record overspends is taken
 * off the next, and the mean is exact even for costs of microseconds. Not thread-safe: Flink gives
 * each subtask its own copy.
 */
public abstract sealed class Work implements Serializable {
  /** A longer stall, such as a garbage collection, is lost time, as it is for real work. */
  private static final long MOST_CREDIT_NANOS = Duration.ofMillis(20).toNanos();

  private final long costNanos;
  private transient long owedNanos;

  private Work(Duration cost) {
    checkArgument(!cost.isNegative(), "The cost of a record cannot be negative.");
    this.costNanos = cost.toNanos();
  }

  /** Blocks without using a core, like a call to another service. */
  public static Work waiting(Duration perRecord) {
    return new Waiting(perRecord);
  }

  /** Uses this much processor time, and so takes longer when the cores are full. */
  public static Work computing(Duration perRecord) {
    return new Computing(perRecord);
  }

  /** Spends one record's cost. */
  public final void perform() throws InterruptedException {
    owedNanos += costNanos;
    if (owedNanos <= 0) {
      return;
    }
    long end = clockNanos() + owedNanos;
    while (owedNanos > 0) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      spendUpTo(owedNanos);
      owedNanos = Math.max(end - clockNanos(), -MOST_CREDIT_NANOS);
    }
  }

  abstract long clockNanos();

  abstract void spendUpTo(long nanos);

  private static final class Waiting extends Work {
    Waiting(Duration cost) {
      super(cost);
    }

    @Override
    long clockNanos() {
      return System.nanoTime();
    }

    @Override
    void spendUpTo(long nanos) {
      LockSupport.parkNanos(nanos);
    }
  }

  private static final class Computing extends Work {
    Computing(Duration cost) {
      super(cost);
    }

    @Override
    long clockNanos() {
      return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Spins on the wall clock, which is far cheaper to read and never runs slower. */
    @Override
    void spendUpTo(long nanos) {
      long end = System.nanoTime() + nanos;
      while (end - System.nanoTime() > 0) {
        Thread.onSpinWait();
      }
    }
  }
}
