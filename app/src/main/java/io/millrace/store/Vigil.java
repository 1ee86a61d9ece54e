package io.millrace.store;

import java.util.function.LongSupplier;

/**
 * Tells a dead holder from a live one by watching its beat. Only the watcher's own elapsed time
 * counts, so no two clocks need agree, and setting one changes nothing.
 */
public final class Vigil {
  private final LongSupplier nanoClock;
  private long beat = -1;
  private long since;

  public Vigil(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Whether the job has no holder, or one that has been still for a term over the calls so far. */
  public boolean isAbandoned(Control control) {
    long now = nanoClock.getAsLong();
    if (control.beat() != beat) {
      beat = control.beat();
      since = now;
    }
    return control.holder().isEmpty() || now - since >= Lease.TERM.toNanos();
  }
}
