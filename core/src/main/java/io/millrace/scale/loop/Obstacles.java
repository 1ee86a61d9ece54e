package io.millrace.scale.loop;

import io.millrace.job.Checkpoints;
import io.millrace.job.Snapshot;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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

  static List<String> of(Snapshot snapshot) {
    List<String> obstacles = new ArrayList<>();
    Checkpoints checkpoints = snapshot.checkpoints();
    if (!snapshot.deployment().adaptive()) {
      obstacles.add(
          "it does not use the adaptive scheduler (set jobmanager.scheduler: adaptive, and no"
              + " scheduler-mode)");
    }
    if (checkpoints.mode() == Checkpoints.Mode.OFF) {
      obstacles.add(
          "it takes no checkpoints, so a restart would lose its state"
              + " (set execution.checkpointing.interval)");
    } else if (checkpoints.mode() == Checkpoints.Mode.AT_LEAST_ONCE) {
      obstacles.add(
          "its checkpoints are at-least-once, so a restart could count records twice"
              + " (set execution.checkpointing.mode: EXACTLY_ONCE)");
    } else if (checkpoints.latest().isEmpty()) {
      obstacles.add("it has no completed checkpoint to restart from yet");
    }
    if (snapshot.deployment().autoscaled()) {
      obstacles.add("Apache's autoscaler acts on it (set job.autoscaler.scaling.enabled: false)");
    }
    return obstacles;
  }
}
