package io.millrace.store;

/** What {@code pause}, {@code resume} and {@code restore} have ordered for a job. */
public enum Brake {
  NONE,
  PAUSED,
  /** Paused, and to be taken back to the parallelism that it had before Millrace. */
  RESTORING,
  /** Paused, after that was done. */
  RESTORED
}
