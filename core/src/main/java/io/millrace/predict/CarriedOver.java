package io.millrace.predict;

/**
 * A queue that an unaligned checkpoint has brought through a scale-up. On an edge without keys it
 * goes back to the subtasks that had it, which also get their share of what follows. So they stay
 * behind long after the new ones have caught up, and decide the delay.
 *
 * @param each the records that each of the old subtasks got back
 * @param subtasks how many old subtasks there were
 */
record CarriedOver(double each, int subtasks) {
  /**
   * How many records have been sent to the operator since the one that an old subtask is at.
   *
   * @param taken by that subtask since the restart
   * @param sent to all of the operator's subtasks since the restart
   */
  double lag(double taken, double sent, int parallelism) {
    return Math.max(0, sent + (each - taken) * (taken < each ? subtasks : parallelism));
  }
}
