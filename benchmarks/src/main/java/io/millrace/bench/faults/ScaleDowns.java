package io.millrace.bench.faults;

/**
 * Judges each scale-down by the true load, from what the JobManager says that it has been asked
 * for. One is wrong if it leaves the lookup less capacity than arrives.
 */
final class ScaleDowns {
  private int subtasks;
  private int seen;
  private int wrong;

  /**
   * @param arriving the lowest rate that a fresh look at the job could have shown
   */
  synchronized void follow(int requested, int arriving) {
    if (requested < subtasks) {
      seen++;
      wrong += requested * Rig.SUBTASK_CAPACITY < arriving ? 1 : 0;
    }
    subtasks = requested;
  }

  synchronized int seen() {
    return seen;
  }

  synchronized int wrong() {
    return wrong;
  }
}
