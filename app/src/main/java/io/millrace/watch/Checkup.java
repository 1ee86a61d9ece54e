package io.millrace.watch;

import io.millrace.flink.ClusterSettings;
import io.millrace.flink.FlinkJob;
import io.millrace.job.Units;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Obstacle;
import io.millrace.scale.loop.Obstacle.Effect;
import io.millrace.scale.loop.Obstacle.Subject;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Preflight;
import io.millrace.store.Brake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Looks at a job once, changes nothing, and finds all that stands in Millrace's way. */
public final class Checkup {
  /** Flink fetches metrics only when they are asked for, so the first answers may lack them. */
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private static final Duration LOOK_EVERY = Duration.ofMillis(500);

  /** A wait is worth a word when it takes more than this part of the objective. */
  private static final int PART = 4;

  private Checkup() {}

  /** The worst first. */
  public static List<Obstacle> of(
      FlinkJob job, Orders orders, Brake brake, Optional<Memory> memory) {
    List<Obstacle> found = new ArrayList<>();
    ordered(orders.mode(), brake).ifPresent(found::add);
    Observation seen = observe(job);
    if (seen instanceof Observation.Running running) {
      found.addAll(Preflight.of(running.snapshot(), orders, memory));
      found.addAll(inCluster(job.settings(), orders.goal().bound().dividedBy(PART)));
    } else if (seen instanceof Observation.Unreachable unreachable) {
      found.add(
          new Obstacle(
              Subject.STATE,
              Effect.BLOCKS_ADVICE,
              "it cannot be read. " + unreachable.reason().replaceAll("\\.$", ""),
              "let GET requests through to all of the REST API"));
    } else {
      found.add(
          new Obstacle(
              Subject.STATE,
              Effect.BLOCKS_ADVICE,
              "not all of its tasks are running",
              "see its exceptions, and the cluster's free slots, in Flink's UI"));
    }
    found.sort(Comparator.comparing(Obstacle::effect));
    return found;
  }

  private static Observation observe(FlinkJob job) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    Observation seen = job.observe();
    while (mayImprove(seen) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(LOOK_EVERY.toNanos());
      seen = job.observe();
    }
    return seen;
  }

  private static boolean mayImprove(Observation seen) {
    return seen instanceof Observation.Starting
        || (seen instanceof Observation.Running running && !running.snapshot().complete());
  }

  private static Optional<Obstacle> ordered(Mode mode, Brake brake) {
    if (mode == Mode.OFF) {
      return Optional.of(
          new Obstacle(Subject.MODE, Effect.BLOCKS_ADVICE, "its mode is off", "set mode: advise"));
    } else if (brake != Brake.NONE) {
      return Optional.of(
          new Obstacle(
              Subject.MODE, Effect.BLOCKS_RESCALING, "it is paused", "run 'millrace resume'"));
    } else if (mode == Mode.ADVISE) {
      return Optional.of(
          new Obstacle(
              Subject.MODE, Effect.BLOCKS_RESCALING, "its mode is advise", "set mode: apply"));
    }
    return Optional.empty();
  }

  private static List<Obstacle> inCluster(ClusterSettings settings, Duration tolerable) {
    List<Obstacle> found = new ArrayList<>();
    if (!settings.highlyAvailable()) {
      found.add(
          new Obstacle(
              Subject.HIGH_AVAILABILITY,
              Effect.HINDERS,
              "its JobManager is not highly available, so a failover loses the parallelism that was"
                  + " set",
              "set high-availability.type: kubernetes or zookeeper, and"
                  + " high-availability.storageDir"));
    }
    if (settings.cooldown().compareTo(tolerable) > 0) {
      found.add(
          new Obstacle(
              Subject.COOLDOWN,
              Effect.HINDERS,
              "Flink holds a rescale back for %s after the last"
                  .formatted(Units.words(settings.cooldown())),
              "set " + settings.cooldownKey() + ": 0s"));
    }
    if (settings.metricsRefresh().compareTo(tolerable) > 0) {
      found.add(
          new Obstacle(
              Subject.METRICS,
              Effect.HINDERS,
              "its metrics refresh every %s, and an overload shows after two or three"
                  .formatted(Units.words(settings.metricsRefresh())),
              "set metrics.fetcher.update-interval and web.refresh-interval: %dms"
                  .formatted(Math.max(1, tolerable.toMillis()))));
    }
    return found;
  }
}
