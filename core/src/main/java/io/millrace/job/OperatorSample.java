package io.millrace.job;

import java.util.List;
import java.util.Optional;

/**
 * One operator at one moment.
 *
 * @param requested the parallelism asked of the engine, which may still be waiting for slots
 * @param partitions of a source's input; 0 when it does not tell
 * @param windows where the chain has window operators of Millrace's
 */
public record OperatorSample(
    int requested,
    List<SubtaskSample> subtasks,
    int partitions,
    Jvm jvm,
    Optional<ProbeSample> probe,
    Optional<WindowSample> windows) {
  public OperatorSample {
    subtasks = List.copyOf(subtasks);
  }
}
