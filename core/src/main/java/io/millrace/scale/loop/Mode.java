package io.millrace.scale.loop;

/** How far Millrace may go with a job, from the least to the most. */
public enum Mode {
  /** The job is not looked at. */
  OFF,
  ADVISE,
  APPLY
}
