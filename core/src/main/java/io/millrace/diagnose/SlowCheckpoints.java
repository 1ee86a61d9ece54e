package io.millrace.diagnose;

import static io.millrace.job.Units.percent;
import static io.millrace.job.Units.words;

import io.millrace.job.Checkpoints;
import io.millrace.job.Checkpoints.Holdup;
import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.Units;
import io.millrace.predict.JobModel;
import io.millrace.predict.Suppose;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds checkpoints that take long or never end, and the phase that they spend their time in. */
final class SlowCheckpoints {
  /** Beyond its interval, the wait for a checkpoint must be this long, whatever two clocks say. */
  private static final Duration OVERDUE = Duration.ofMinutes(2);

  private static final String UNALIGNED = "execution.checkpointing.unaligned.enabled: true";
  private static final String DEBLOAT = "taskmanager.network.memory.buffer-debloat.enabled: true";

  private final Examination job;
  private final Checkpoints checkpoints;

  private SlowCheckpoints(Examination job) {
    this.job = job;
    checkpoints = job.snapshot().checkpoints();
  }

  /** The gain is in capacity when it is the snapshots that keep an operator from keeping up. */
  static Optional<Finding> in(Examination job) {
    SlowCheckpoints slow = new SlowCheckpoints(job);
    if (slow.checkpoints.mode() == Checkpoints.Mode.OFF) {
      return Optional.empty();
    }
    boolean mostly =
        2 * job.run.stream().filter(it -> it.checkpoints().slow()).count() >= job.run.size();
    return slow.overdue()
        .or(
            () ->
                slow.checkpoints
                    .latest()
                    .filter(it -> mostly)
                    .flatMap(Checkpoints.Completed::holdup)
                    .map(slow::heldUp));
  }

  private Optional<Finding> overdue() {
    Instant started = job.snapshot().deployment().runningSince();
    Instant last =
        checkpoints
            .latest()
            .map(Checkpoints.Completed::at)
            .filter(started::isBefore)
            .orElse(started);
    Duration waited = Duration.between(last, job.snapshot().at());
    boolean noneSince = job.run.get(0).checkpoints().latest().equals(checkpoints.latest());
    if (!noneSince || waited.compareTo(checkpoints.interval().multipliedBy(2).plus(OVERDUE)) < 0) {
      return Optional.empty();
    }
    boolean queues = job.lately.saturated();
    return Optional.of(
        new Finding(
            Cause.SLOW_CHECKPOINTS,
            job.network.predict(job.parallelism).bottleneck(),
            "No checkpoint has completed for %s, although one is due every %s."
                .formatted(words(waited), words(checkpoints.interval())),
            queues
                ? "Barriers wait behind queued records. Let them overtake, or keep the queues"
                    + " short."
                : "Flink's checkpoint history says why they fail; begin with their storage.",
            queues ? pastQueues() : List.of(),
            Gain.of(
                Gain.Measure.CHECKPOINT,
                Units.seconds(waited),
                checkpoints.latest().map(it -> Units.seconds(it.took())).orElse(Double.NaN))));
  }

  private Finding heldUp(Holdup holdup) {
    Operator operator = job.graph.operator(holdup.operator());
    Duration longest =
        Collections.max(List.of(holdup.waiting(), holdup.stopped(), holdup.writing()));
    String start =
        "A checkpoint of %s takes %s, and one is due every %s. %s "
            .formatted(
                Units.bytes((double) checkpoints.stateBytes()),
                words(checkpoints.duration()),
                words(checkpoints.interval()),
                job.handle(operator));
    double took = Units.seconds(checkpoints.duration());
    Gain shorter =
        Gain.of(Gain.Measure.CHECKPOINT, took, Math.max(0, took - Units.seconds(longest)));
    if (longest.equals(holdup.waiting())) {
      return new Finding(
          Cause.SLOW_CHECKPOINTS,
          operator.id(),
          start + "waits %s for the barriers.".formatted(words(longest)),
          "Barriers wait behind queued records. Let them overtake, or keep the queues short.",
          pastQueues(),
          shorter.provided("if no single record takes long"));
    } else if (longest.equals(holdup.writing())) {
      return new Finding(
          Cause.SLOW_CHECKPOINTS,
          operator.id(),
          start + "needs %s to write its state.".formatted(words(longest)),
          "Write only what has changed, or to faster storage.",
          List.of("state.backend.type: rocksdb", "execution.checkpointing.incremental: true"),
          shorter.provided("if little state changes between checkpoints"));
    }
    return stopping(operator, longest, start, shorter);
  }

  /** Flink counts the time that a snapshot stops an operator as busy, and so does the model. */
  private Finding stopping(Operator operator, Duration stopped, String start, Gain shorter) {
    double period =
        Math.max(Units.seconds(checkpoints.interval()), Units.seconds(checkpoints.duration()));
    double share = Math.min(1, Units.seconds(stopped) / period);
    Gain gain = shorter;
    if (job.isOverloaded(operator) || job.activity(operator).saturated()) {
      JobModel freed = Suppose.faster(job.model, operator.id(), 1 / Math.max(0.1, 1 - share));
      gain = job.capacity(freed, job.parallelism);
    }
    return new Finding(
        Cause.SLOW_CHECKPOINTS,
        operator.id(),
        start
            + "stops for %s to take its snapshot, which is %s of its time."
                .formatted(words(stopped), percent(share)),
        "Shorten what its snapshotState or its flush does, or leave more time between checkpoints.",
        List.of(
            "execution.checkpointing.min-pause: %ds"
                .formatted(10 * Math.max(1, stopped.toSeconds()))),
        gain.provided("if the snapshot no longer stops it"));
  }

  private List<String> pastQueues() {
    boolean canOvertake =
        !checkpoints.unaligned()
            && checkpoints.mode() == Checkpoints.Mode.EXACTLY_ONCE
            && job.graph.operators().stream().noneMatch(it -> it.isFedBy(Edge.Kind.CUSTOM));
    return canOvertake ? List.of(UNALIGNED, DEBLOAT) : List.of(DEBLOAT);
  }
}
