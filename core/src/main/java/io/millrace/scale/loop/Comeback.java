package io.millrace.scale.loop;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The way back to the parallelism that a redeployment has taken from a job. An operator that is
 * deployed otherwise than before is as its owner wants it, and is no part of this.
 *
 * @param since when the new deployment was first seen
 */
public record Comeback(Parallelism learned, Instant since) {
  /** After this, the policy has seen enough of the new deployment to know better. */
  private static final Duration HOLDS = Duration.ofHours(1);

  /** What is left to go back to, at the first sight of a new deployment. */
  static Optional<Comeback> of(Memory memory, Snapshot first) {
    Parallelism deployed = first.requested();
    Parallelism before =
        memory.lineage().comeback().map(Comeback::learned).orElse(memory.requested());
    Parallelism learned = deployed;
    for (List<Operator> group : first.graph().forwardGroups()) {
      OperatorId head = group.get(0).id();
      if (memory.lineage().original().filter(it -> agree(it, deployed, group)).isPresent()) {
        learned = learned.with(group, before.operators().getOrDefault(head, deployed.get(head)));
      }
    }
    return Optional.of(new Comeback(learned, first.at()))
        .filter(it -> !it.learned.equals(deployed));
  }

  boolean holdsAt(Instant now) {
    return now.isBefore(since.plus(HOLDS));
  }

  /**
   * The load may have grown meanwhile. So this yields to a policy that wants more slots, and takes
   * subtasks away only where that will do.
   */
  Optional<Proposal> proposal(Proposal ofPolicy, Situation situation) {
    JobGraph graph = situation.graph();
    Parallelism now = situation.parallelism();
    double delay = situation.network().predict(learned).delaySeconds();
    Parallelism wanted =
        delay <= Units.seconds(situation.goal().bound())
            ? learned
            : Parallelism.of(graph, id -> Math.max(learned.get(id), now.get(id)));
    boolean outgrown =
        ofPolicy.parallelism().slots(graph) > Math.max(wanted.slots(graph), now.slots(graph));
    return Optional.of(
            new Proposal(wanted, "a redeployment has reset the parallelism that was learned"))
        .filter(it -> !outgrown);
  }

  private static boolean agree(Parallelism original, Parallelism deployed, List<Operator> group) {
    return group.stream()
        .allMatch(it -> original.operators().getOrDefault(it.id(), 0) == deployed.get(it.id()));
  }
}
