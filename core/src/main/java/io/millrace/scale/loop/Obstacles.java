package io.millrace.scale.loop;

import static java.util.stream.Collectors.joining;

import io.millrace.job.Checkpoints;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import io.millrace.scale.loop.Obstacle.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What makes a rescale unsafe or impossible for a job, each with its remedy. */
final class Obstacles {
  private static final Duration SOON = Duration.ofSeconds(20);

  private Obstacles() {}

  /** Every job starts without a checkpoint, which is not worth a word if one is seconds away. */
  static boolean aboutToPass(Situation situation) {
    Checkpoints checkpoints = situation.snapshot().checkpoints();
    return of(situation.snapshot()).size() == 1
        && checkpoints.mode() == Checkpoints.Mode.EXACTLY_ONCE
        && checkpoints.latest().isEmpty()
        && checkpoints.interval().plus(situation.unchangedFor()).compareTo(SOON) < 0;
  }

  static List<Obstacle> of(Snapshot snapshot) {
    List<Obstacle> obstacles = new ArrayList<>();
    if (!snapshot.deployment().adaptive()) {
      obstacles.add(
          blocking(
              Subject.SCHEDULER,
              "it does not use the adaptive scheduler",
              "set jobmanager.scheduler: adaptive, and no scheduler-mode"));
    }
    inCheckpoints(snapshot.checkpoints()).ifPresent(obstacles::add);
    if (snapshot.deployment().autoscaled()) {
      obstacles.add(
          blocking(
              Subject.AUTOSCALER,
              "Apache's autoscaler acts on it",
              "set job.autoscaler.scaling.enabled: false"));
    }
    return obstacles;
  }

  /** Says that a job is left alone, and why, if anything blocks its rescaling. */
  static Optional<Notice> notice(Snapshot snapshot) {
    String all =
        of(snapshot).stream()
            .map(it -> it.problem() + " (" + it.remedy() + ")")
            .collect(joining("; "));
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(new Notice(Topic.LEFT_ALONE, "The job is left alone: " + all + "."));
  }

  private static Optional<Obstacle> inCheckpoints(Checkpoints checkpoints) {
    if (checkpoints.mode() == Checkpoints.Mode.OFF) {
      return Optional.of(
          blocking(
              Subject.CHECKPOINTS,
              "it takes no checkpoints, so a restart would lose its state",
              "set execution.checkpointing.interval"));
    } else if (checkpoints.mode() == Checkpoints.Mode.AT_LEAST_ONCE) {
      return Optional.of(
          blocking(
              Subject.CHECKPOINTS,
              "its checkpoints are at-least-once, so a restart could count records twice",
              "set execution.checkpointing.mode: EXACTLY_ONCE"));
    } else if (checkpoints.latest().isEmpty()) {
      return Optional.of(
          blocking(
              Subject.CHECKPOINTS,
              "it has no completed checkpoint to restart from yet",
              "one is due every "
                  + Units.words(checkpoints.interval())
                  + ", by execution.checkpointing.interval"));
    }
    return Optional.empty();
  }

  private static Obstacle blocking(Subject subject, String problem, String remedy) {
    return new Obstacle(subject, Obstacle.Effect.BLOCKS_RESCALING, problem, remedy);
  }
}
