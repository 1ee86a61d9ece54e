package io.millrace.job;

import java.util.List;
import java.util.Optional;

/**
 * One operator at one moment.
 *
 * @param requested the parallelism asked of the engine, which may still be waiting for slots
 * @param partitions of a source's input; 0 when it does not tell
 */
public record OperatorSample(
    int requested,
    List<SubtaskSample> subtasks,
    int partitions,
    Jvm jvm,
    Optional<ProbeSample> probe) {
  public OperatorSample {
    subtasks = List.copyOf(subtasks);
  }

  /** An operator without the probe. */
  public OperatorSample(int requested, List<SubtaskSample> subtasks, int partitions, Jvm jvm) {
    this(requested, subtasks, partitions, jvm, Optional.empty());
  }
}
