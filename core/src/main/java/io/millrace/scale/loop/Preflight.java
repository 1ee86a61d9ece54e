package io.millrace.scale.loop;

import static java.util.stream.Collectors.joining;

import io.millrace.job.Checkpoints;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.loop.Obstacle.Effect;
import io.millrace.scale.loop.Obstacle.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that one snapshot shows to be in the way: what stops the loop, and what only hinders it. */
public final class Preflight {
  /** A checkpoint is overdue after this many intervals, and never within the first minute. */
  private static final int OVERDUE = 3;

  private static final Duration GRACE = Duration.ofMinutes(1);

  private Preflight() {}

  public static List<Obstacle> of(Snapshot snapshot, Orders orders, Optional<Memory> memory) {
    List<Obstacle> found = new ArrayList<>(Obstacles.of(snapshot));
    overdueCheckpoint(snapshot).ifPresent(found::add);
    lowMaxParallelism(snapshot).ifPresent(found::add);
    if (snapshot.complete()) {
      snapshot.graph().operators().forEach(it -> hiddenBacklog(it, snapshot).ifPresent(found::add));
    } else {
      found.add(
          new Obstacle(
              Subject.METRICS,
              Effect.BLOCKS_ADVICE,
              "its subtasks' record counts are missing",
              "set metrics.fetcher.update-interval above 0, and let the JobManager reach"
                  + " metrics.internal.query-service.port"));
    }
    Pins pins = Pins.of(snapshot, orders, memory);
    if (!pins.pinned().isEmpty()) {
      found.add(
          hindering(
              Subject.PINS,
              "Millrace pins " + pins.words(snapshot.graph()),
              "give --unpin OPERATOR for each that may run in parallel"));
    }
    return found;
  }

  private static Optional<Obstacle> overdueCheckpoint(Snapshot snapshot) {
    Checkpoints checkpoints = snapshot.checkpoints();
    Duration due =
        checkpoints.interval().plus(checkpoints.duration()).multipliedBy(OVERDUE).plus(GRACE);
    return checkpoints
        .latest()
        .map(it -> Duration.between(it.at(), snapshot.at()))
        .filter(age -> age.compareTo(due) > 0)
        .map(
            age ->
                hindering(
                    Subject.CHECKPOINTS,
                    "its last checkpoint is %s old, though one is due every %s, and a rescale waits for a new one"
                        .formatted(Units.words(age), Units.words(checkpoints.interval())),
                    "under back-pressure set execution.checkpointing.unaligned.enabled: true; else"
                        + " raise execution.checkpointing.timeout"));
  }

  /** A maximum of 1 is the mark of an operator that must not run in parallel. */
  private static Optional<Obstacle> lowMaxParallelism(Snapshot snapshot) {
    Parallelism parallelism = snapshot.parallelism();
    String tight =
        snapshot.graph().operators().stream()
            .filter(
                it -> it.maxParallelism() > 1 && 2 * parallelism.get(it.id()) > it.maxParallelism())
            .map(
                it ->
                    "%s (%d of %d)"
                        .formatted(
                            snapshot.graph().handle(it.id()),
                            parallelism.get(it.id()),
                            it.maxParallelism()))
            .collect(joining(", "));
    return Optional.of(tight)
        .filter(it -> !it.isEmpty())
        .map(
            it ->
                hindering(
                    Subject.MAX_PARALLELISM,
                    "its maximum parallelism leaves no room to double " + it,
                    "set pipeline.max-parallelism: 720; existing state must be rewritten for"
                        + " that"));
  }

  private static Optional<Obstacle> hiddenBacklog(Operator operator, Snapshot snapshot) {
    String handle = snapshot.graph().handle(operator.id());
    if (Caveats.isBlind(operator, snapshot)) {
      return Optional.of(
          hindering(
              Subject.BACKLOG,
              handle + " reports neither backlog nor busy time, so its chain is never rescaled",
              "call startNewChain after it, or set pipeline.operator-chaining.enabled: false"));
    } else if (operator.isSource()
        && snapshot.operator(operator.id()).subtasks().stream()
            .allMatch(it -> Double.isNaN(it.backlog()))) {
      return Optional.of(
          hindering(
              Subject.BACKLOG,
              handle + " reports no backlog, so only the delay inside the job is known",
              "use a connector that reports pendingRecords, as KafkaSource does"));
    }
    return Optional.empty();
  }

  private static Obstacle hindering(Subject subject, String problem, String remedy) {
    return new Obstacle(subject, Effect.HINDERS, problem, remedy);
  }
}
