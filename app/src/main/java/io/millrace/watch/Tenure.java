package io.millrace.watch;

import io.millrace.flink.FlinkJob;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.loop.Choice;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Engine.RescaleFailed;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Brake;
import io.millrace.store.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A pilot's time in control of a job, under one unbroken lease and the job's brake. */
final class Tenure implements Engine {
  private static final Duration WHILE_STARTING = Duration.ofMillis(250);
  private static final int HANDLES_SHOWN = 12;

  private final JobKey key;
  private final FlinkJob job;
  private final Owner owner;
  private final Lease lease;
  private final Narrator narrator;
  private final Pilot pilot;
  private volatile @Nullable JobGraph graph;
  private Pulse.State state = Pulse.State.STARTING;
  private Brake brake = Brake.NONE;
  private int mostRescaling;
  private boolean rescaling;

  Tenure(JobKey key, FlinkJob job, Owner owner, Lease lease, Orders orders, Narrator narrator) {
    this.key = key;
    this.job = job;
    this.owner = owner;
    this.lease = lease;
    this.narrator = narrator;
    pilot = new Pilot(this, new NarratedJournal(lease.history(), key, narrator), orders);
  }

  void step(Orders orders, Lease.Held held, int most) {
    brake = held.brake();
    rescaling = held.rescaling();
    mostRescaling = most;
    pilot.obey(brake == Brake.NONE ? orders : orders.advising());
    if (!(pilot.step() instanceof Observation.Running running)) {
      return;
    }
    boolean restoring = brake == Brake.RESTORING && orders.apply();
    if (!restoring) {
      keep(pilot.advised().or(pilot::applied), brake == Brake.NONE && orders.apply());
    } else if (pilot.restore(running.snapshot()) && keep(pilot.applied(), true)) {
      lease.endRestoring();
      restoring = false;
    }
    if (rescaling && !restoring && !pilot.awaitsRescale()) {
      lease.endRescale();
    }
  }

  /** Saves what has been learned, if the lease is still the one that it was learned under. */
  void end(boolean unbroken) {
    if (unbroken) {
      pilot.suspend();
    } else {
      pilot.leave();
    }
  }

  Duration nextLook() {
    return state == Pulse.State.STARTING
        ? WHILE_STARTING
        : Collections.max(List.of(job.refreshInterval(), pilot.nextLook()));
  }

  Pulse.State state() {
    return state;
  }

  Optional<JobGraph> graph() {
    return Optional.ofNullable(graph);
  }

  Optional<Summary> summary() {
    return pilot.summary();
  }

  @Override
  public Observation observe() {
    Observation observation = job.observe();
    if (graph == null && observation instanceof Observation.Running running) {
      graph = running.snapshot().graph();
      introduce(running.snapshot().graph(), running.snapshot().parallelism());
    }
    state = Pulse.State.of(observation);
    return observation;
  }

  @Override
  public Optional<String> takeTurn(boolean urgent) {
    Optional<String> wait =
        lease.beginRescale(brake, urgent ? Integer.MAX_VALUE : mostRescaling, Instant.now());
    rescaling |= wait.isEmpty();
    return wait;
  }

  @Override
  public void rescale(Parallelism parallelism) throws RescaleFailed {
    job.rescale(
        parallelism,
        () -> {
          if (lease.confirm() != brake) {
            throw new RescaleFailed("the job's brake changed before the rescale was asked for");
          }
        });
  }

  /** An edit counts as a rescale under way, so that 'pause' waits for it. */
  private boolean keep(Optional<Choice> choice, boolean mayAct) {
    return choice
        .map(it -> owner.keep(key, it, () -> mayAct && takeTurn(true).isEmpty()))
        .orElse(true);
  }

  private void introduce(JobGraph graph, Parallelism parallelism) {
    String operators =
        graph.operators().stream()
            .limit(HANDLES_SHOWN)
            .map(it -> graph.handle(it.id()) + " " + parallelism.get(it.id()))
            .collect(Collectors.joining(", "));
    int more = graph.operators().size() - HANDLES_SHOWN;
    narrator.noted(
        key,
        "Running on %s: %s%s."
            .formatted(
                Units.count(parallelism.slots(graph), "slot"),
                operators,
                more > 0 ? " and " + more + " more" : ""));
  }
}
