package io.millrace.scale.loop;

import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import io.millrace.job.Units;
import io.millrace.predict.Delay;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Says what the delay estimate leaves out: an unseen backlog, commits and a stalled watermark. */
final class Caveats {
  private static final Duration STALLED = Duration.ofMinutes(2);

  private record Watermark(double value, Instant since) {}

  private final Map<OperatorId, Watermark> watermarks = new HashMap<>();

  void notice(Situation situation, Consumer<Notice> notices) {
    Delay delay = situation.assessment().delay();
    if (delay.backlog().isEmpty()) {
      notices.accept(
          new Notice(
              Topic.NO_BACKLOG_METRIC,
              "A source reports no backlog (pendingRecords), so only the delay inside the job is"
                  + " known. Sustained back-pressure counts as unmet demand."));
    }
    if (delay.commit().isPresent()) {
      notices.accept(
          new Notice(
              Topic.COMMIT_WAIT,
              "A sink commits on checkpoints. If it is transactional, results show up to "
                  + Units.words(delay.commit().get())
                  + " later than the delay says."));
    }
    for (Operator operator : situation.graph().operators()) {
      if (isBlind(operator, situation.snapshot())) {
        notices.accept(
            new Notice(
                Topic.NO_BUSY_TIME,
                ("%s is a legacy source with no busy time, so Millrace cannot tell whether it, or"
                        + " what is chained to it, keeps up. Start a new chain after it"
                        + " (startNewChain, or pipeline.operator-chaining.enabled: false).")
                    .formatted(situation.graph().handle(operator.id()))));
      }
      if (hasStalled(operator.id(), situation)) {
        notices.accept(
            new Notice(
                Topic.STALLED_WATERMARK,
                ("The watermark of %s stands still although the job keeps up. More slots would not"
                        + " help: look for an idle partition (WatermarkStrategy.withIdleness).")
                    .formatted(situation.graph().handle(operator.id()))));
        break;
      }
    }
  }

  static boolean isBlind(Operator operator, Snapshot snapshot) {
    SubtaskSample first = snapshot.operator(operator.id()).subtasks().get(0);
    return operator.isSource() && Double.isNaN(first.busyMillis()) && Double.isNaN(first.backlog());
  }

  private boolean hasStalled(OperatorId id, Situation situation) {
    double lowest = Double.POSITIVE_INFINITY;
    for (SubtaskSample subtask : situation.snapshot().operator(id).subtasks()) {
      lowest = Math.min(lowest, subtask.watermark());
    }
    Watermark last = watermarks.get(id);
    boolean flowing = !situation.load().stopped() && situation.assessment().bottleneck().isEmpty();
    if (last == null || last.value() != lowest || !flowing) {
      watermarks.put(id, new Watermark(lowest, situation.now()));
      return false;
    }
    return !last.since().plus(STALLED).isAfter(situation.now());
  }
}
