package io.millrace.job;

import java.util.List;

/**
 * One operator at one moment.
 *
 * @param requested the parallelism asked of the engine, which may still be waiting for slots
 * @param partitions of a source's input; 0 when it does not tell
 */
public record OperatorSample(int requested, List<SubtaskSample> subtasks, int partitions, Jvm jvm) {
  public OperatorSample {
    subtasks = List.copyOf(subtasks);
  }
}
