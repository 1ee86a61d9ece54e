package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Input that stops is more often an outage upstream than the end of demand, and all of it comes
 * back at once. So the job keeps its size for an hour, and then loses at most half in each hour.
 */
final class StoppedInput implements Guard {
  private static final Duration HOLD = Duration.ofHours(1);

  private @Nullable Instant stoppedAt;

  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    if (!situation.load().stopped()) {
      stoppedAt = null;
      return wanted;
    }
    if (stoppedAt == null) {
      stoppedAt = situation.now();
    }
    notices.accept(
        new Notice(
            Topic.INPUT_STOPPED,
            "No input is arriving. The job keeps its slots for an hour, in case it comes back."));
    boolean held =
        stoppedAt.plus(HOLD).isAfter(situation.now())
            || situation.unchangedFor().compareTo(HOLD) < 0;
    Parallelism current = situation.parallelism();
    return Parallelism.of(
        situation.graph(),
        id -> Math.max(wanted.get(id), held ? current.get(id) : (current.get(id) + 1) / 2));
  }
}
