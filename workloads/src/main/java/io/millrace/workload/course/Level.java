package io.millrace.workload.course;

import java.util.Locale;

/** How heavy a course's load is. */
public enum Level {
  /** The poster's, which always packing can carry. */
  POSTER,
  /** With peaks that it cannot. */
  HIGH,
  /** With higher peaks still. */
  HIGHER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
