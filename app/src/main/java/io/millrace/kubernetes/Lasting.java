package io.millrace.kubernetes;

/** What is done about a parallelism in a job's resource, so that a redeployment starts with it. */
public enum Lasting {
  /** The resource is left alone. */
  NONE,
  /** The patch is shown, for whoever keeps the resource in Git. */
  PRINT,
  /** The resource is patched. */
  RECORD
}
