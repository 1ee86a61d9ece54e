package io.millrace.scale.guard;

import io.millrace.job.Cluster;
import io.millrace.job.Jvm;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/**
 * Adds no subtasks where memory or cores are what is short, because they would only share those.
 */
final class ExhaustedResources implements Guard {
  private static final double THRASHING = 0.3;
  private static final double FULL = 0.9;

  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    OperatorId busiest =
        situation
            .assessment()
            .bottleneck()
            .orElseGet(() -> situation.network().predict(situation.parallelism()).bottleneck());
    String handle = situation.graph().handle(busiest);
    Jvm jvm = situation.snapshot().operator(busiest).jvm();

    double recent = situation.assessment().interval().of(busiest).gcShare();
    if (recent > THRASHING || jvm.worstGcShare() > THRASHING) {
      String share = Units.percent(recent > THRASHING ? recent : jvm.worstGcShare());
      notices.accept(
          new Notice(
              Topic.MEMORY_PRESSURE,
              "%s spends %s of its time in garbage collection. It needs more heap, not more slots."
                  .formatted(handle, share)));
      return situation.parallelism();
    }

    double cores = situation.assessment().interval().coreShare(busiest);
    Cluster cluster = situation.snapshot().cluster();
    boolean otherCores = cluster.elastic() || cluster.taskManagers() > jvm.taskManagers();
    if (wanted.exceeds(situation.parallelism()) && cores >= FULL && !otherCores) {
      notices.accept(
          new Notice(
              Topic.FULL_CORES,
              "%s's cores are %s busy, so more subtasks would gain nothing. It needs more cores."
                  .formatted(handle, Units.percent(Math.min(1, cores)))));
      return situation.parallelism();
    }
    return wanted;
  }
}
