package io.millrace.scale.loop;

import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.predict.Learned;
import io.millrace.scale.Budget;
import io.millrace.scale.guard.FailedShrink;
import java.time.Instant;
import java.util.Optional;

/**
 * All that the loop needs to go on where it stopped.
 *
 * @param deployment the one that {@code requested}, the pins and the trial belong to
 * @param requested the parallelism last seen asked of the engine, to notice others' changes by
 * @param onTrial the change that has been asked for and not yet judged
 * @param unconfirmed a request that got no answer, and that the engine may have taken all the same
 */
public record Memory(
    String deployment,
    Instant submitted,
    Learned learned,
    Budget budget,
    Pins pins,
    Parallelism requested,
    Optional<Decision> onTrial,
    Optional<FailedShrink> failedShrink,
    Lineage lineage,
    Optional<Parallelism> unconfirmed) {

  /**
   * Whether this is of the deployment that a snapshot shows. A job may keep its id through both a
   * failover of its JobManager and a redeployment, but only the first keeps what was requested.
   */
  boolean isOf(Snapshot snapshot) {
    Parallelism now = snapshot.requested();
    boolean kept =
        requested.equals(now)
            || onTrial.map(Decision::to).or(() -> unconfirmed).equals(Optional.of(now));
    return deployment.equals(snapshot.deployment().id())
        && (kept || submitted.equals(snapshot.deployment().submitted()))
        && requested.operators().keySet().equals(snapshot.operators().keySet());
  }

  /** Whether it was Millrace that brought an operator down to one subtask. */
  boolean shrankToOne(OperatorId id) {
    return requested.operators().getOrDefault(id, 0) == 1
        && lineage.original().filter(it -> it.operators().getOrDefault(id, 1) > 1).isPresent();
  }
}
