package io.millrace.scale.loop;

import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.predict.Learned;
import io.millrace.scale.Budget;
import io.millrace.scale.guard.FailedShrink;
import java.util.Optional;

/**
 * All that the loop needs to go on where it stopped.
 *
 * @param deployment the one that {@code requested}, the pins and the trial belong to
 * @param requested the parallelism last seen asked of the engine, to notice others' changes by
 * @param onTrial the change that has been asked for and not yet judged
 * @param original the parallelism that Millrace first took the job away from
 */
public record Memory(
    String deployment,
    Learned learned,
    Budget budget,
    Pins pins,
    Parallelism requested,
    Optional<Decision> onTrial,
    Optional<FailedShrink> failedShrink,
    Optional<Parallelism> original) {

  /** Whether this is of the deployment that a snapshot shows. */
  boolean isOf(Snapshot snapshot) {
    return deployment.equals(snapshot.deployment().id())
        && requested.operators().keySet().equals(snapshot.operators().keySet());
  }
}
