package io.millrace.scale;

import java.util.Optional;

/**
 * Decides a job's parallelism. An instance serves one deployment of one job, and is called once for
 * each interval, in order, also while an earlier change is on trial. It cannot tell a live engine
 * from a simulated one, and must not assume that a proposal is carried out.
 */
@FunctionalInterface
public interface Policy {
  /** Nothing means that the job should stay as it is. */
  Optional<Proposal> propose(Situation situation);
}
