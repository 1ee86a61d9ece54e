package io.millrace.scale.loop;

import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import java.time.Instant;
import java.util.Optional;

/**
 * Where a job's parallelism has come from, through one deployment after another.
 *
 * @param original the parallelism that Millrace first took the job away from
 * @param comeback the one that a redeployment has taken away since
 */
public record Lineage(Optional<Parallelism> original, Optional<Comeback> comeback) {
  public static final Lineage UNTOUCHED = new Lineage(Optional.empty(), Optional.empty());

  /** A new deployment is as its owner wants it, unless it starts where Millrace left the last. */
  static Lineage of(Memory memory, Snapshot first) {
    if (memory.isOf(first)) {
      return memory.lineage();
    }
    Optional<Comeback> comeback = Comeback.of(memory, first);
    if (comeback.isPresent()) {
      return new Lineage(Optional.of(first.requested()), comeback);
    }
    return memory.requested().equals(first.requested()) ? memory.lineage().settled() : UNTOUCHED;
  }

  /** After Millrace has asked for a change of its own. */
  Lineage leaving(Parallelism from) {
    return new Lineage(original.or(() -> Optional.of(from)), Optional.empty());
  }

  /** With nothing to come back to. */
  Lineage settled() {
    return new Lineage(original, Optional.empty());
  }

  Lineage at(Instant now) {
    return comeback.filter(it -> !it.holdsAt(now)).isPresent() ? settled() : this;
  }

  /** Empty while the job is not where it is by Millrace's doing. */
  Optional<Choice> applied(Parallelism running) {
    return original.filter(it -> comeback.isEmpty()).map(it -> new Choice(it, running, true));
  }

  Choice advised(Decision advice) {
    return new Choice(original.orElse(advice.from()), advice.to(), false);
  }
}
