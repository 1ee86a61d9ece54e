package io.millrace.scale;

/** Something that holds for a job for a while, and that its owner should know. */
public record Notice(Topic topic, String text) {
  /** What a notice is about. A topic is announced once for as long as it holds. */
  public enum Topic {
    ENGINE,
    UNKNOWN_DATA,
    NO_BACKLOG_METRIC,
    NO_BUSY_TIME,
    COMMIT_WAIT,
    STALLED_WATERMARK,
    OBJECTIVE_OUT_OF_REACH,
    CAPACITY_LIMIT,
    PINNED,
    PIN_COSTS,
    LEFT_ALONE,
    WAITING,
    MEMORY_PRESSURE,
    FULL_CORES,
    CATCHING_UP,
    INPUT_STOPPED,
    FAILED_BEFORE,
    SLOT_LIMIT,
    MINIMUM,
    FREES_NO_MACHINE,
    HELD_BACK,
    QUIET,
    BUDGET
  }
}
