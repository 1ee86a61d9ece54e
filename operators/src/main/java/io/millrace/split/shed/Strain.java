package io.millrace.split.shed;

import java.util.function.LongSupplier;

/**
 * Tells how long a subtask has been offered more than it can do. No record can have queued for it
 * longer than that, so an old timestamp alone is never taken for overload.
 */
final class Strain {
  private static final double FULL = 0.9;

  private final long period;
  private final LongSupplier idleMillis;

  private long easyAt;
  private long periodStart;
  private long idleAtStart;
  private long offered;
  private long passed;
  private double millisPerRecord;

  /** The supplier gives the total time for which the subtask has waited for input. */
  Strain(long period, LongSupplier idleMillis, long now) {
    this.period = period;
    this.idleMillis = idleMillis;
    this.easyAt = now;
    this.periodStart = now;
    this.idleAtStart = idleMillis.getAsLong();
  }

  /** The time since the last period in which every record could have been served. */
  long millis(long now) {
    long elapsed = now - periodStart;
    if (elapsed >= period || elapsed < 0) {
      long idle = idleMillis.getAsLong();
      if (passed > 0) {
        millisPerRecord = (double) (elapsed - (idle - idleAtStart)) / passed;
      }
      if (elapsed < 0 || offered * millisPerRecord < FULL * elapsed) {
        easyAt = now;
      }
      periodStart = now;
      idleAtStart = idle;
      offered = 0;
      passed = 0;
    }
    return now - easyAt;
  }

  void offered(boolean admitted) {
    offered++;
    passed += admitted ? 1 : 0;
  }
}
