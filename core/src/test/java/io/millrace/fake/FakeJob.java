package io.millrace.fake;

import io.millrace.job.Checkpoints;
import io.millrace.job.Cluster;
import io.millrace.job.Deployment;
import io.millrace.job.JobGraph;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.replay.Flow;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Engine.RescaleFailed;
import io.millrace.scale.loop.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;

/** The simulator's {@link Flow} on a cluster in which anything can go wrong. */
public final class FakeJob implements Engine {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private static final double TICK = 0.25;

  public DoubleUnaryOperator rate = second -> 0;
  public String deployment = "first";
  public Instant submitted = Instant.EPOCH;
  public double pauseSeconds = 1;
  public double warmUpSeconds;
  public int slots = 1000;
  public int taskManagers = 1;
  public boolean elastic;
  public boolean shared;
  public Optional<String> obstacleToTurn = Optional.empty();
  public boolean adaptive = true;
  public boolean autoscaled;
  public boolean reachable = true;
  public boolean refuses;
  public boolean checkpointsComplete = true;
  public Optional<Set<OperatorId>> fixed = Optional.of(Set.of());
  public Checkpoints checkpoints = checkpoints(Checkpoints.Mode.EXACTLY_ONCE, 1000);

  private final List<Stage> stages = new ArrayList<>();
  private Flow flow;

  public static Checkpoints checkpoints(Checkpoints.Mode mode, long bytes) {
    Checkpoints.Completed latest =
        new Checkpoints.Completed(START, Duration.ofMillis(200), bytes, Optional.empty());
    return new Checkpoints(mode, Duration.ofSeconds(30), false, Optional.of(latest));
  }

  /** Adds a stage of which each subtask handles so many records a second. */
  public Stage stage(String name, double recordsPerSecond) {
    Stage stage = new Stage(name, recordsPerSecond);
    stages.add(stage);
    return stage;
  }

  public double now() {
    return flow == null ? 0 : flow.now();
  }

  public int slotsHeld() {
    return snapshot().parallelism().slots(graph());
  }

  /** The age of the oldest record in the job. */
  public double trueDelay() {
    return flow.delay();
  }

  public void advance(double seconds) {
    if (flow == null) {
      flow = new Flow(graph(), id -> stage(id).mechanics(1), () -> 0);
      restart(0);
    }
    for (double end = now() + seconds; now() < end; ) {
      for (Stage stage : stages) {
        flow.change(stage.id, stage.mechanics(warmth()));
        stage.gcSeconds += stage.gcShare * TICK;
        stage.cpuSeconds += stage.cpuLoad * TICK;
      }
      flow.tick(TICK, rate.applyAsDouble(now()));
      if (stages.stream().anyMatch(it -> Math.min(it.requested, slots) != it.parallelism)) {
        stages.forEach(it -> it.parallelism = Math.min(it.requested, slots));
        restart(pauseSeconds);
      }
    }
  }

  /** Asks for a parallelism as someone else would. */
  public void request(Stage stage, int subtasks) {
    stage.requested = subtasks;
  }

  public void restart(double pause) {
    flow.restart(Parallelism.of(graph(), id -> stage(id).parallelism), pause);
  }

  @Override
  public Observation observe() {
    if (!reachable) {
      return new Observation.Unreachable(time(now()), "The cluster does not answer.");
    }
    return now() > flow.resumesAt()
        ? new Observation.Running(snapshot())
        : new Observation.Starting(time(now()));
  }

  @Override
  public Optional<String> takeTurn(boolean urgent) {
    return urgent ? Optional.empty() : obstacleToTurn;
  }

  @Override
  public void rescale(Parallelism parallelism) throws RescaleFailed {
    if (refuses) {
      throw new RescaleFailed("the cluster answers with HTTP status 500");
    }
    stages.forEach(stage -> stage.requested = parallelism.get(stage.id));
  }

  public Snapshot snapshot() {
    Map<OperatorId, OperatorSample> samples = new HashMap<>();
    stages.forEach(
        stage -> samples.put(stage.id, stage.reported(flow.sample(stage.id, stage.requested))));
    return new Snapshot(
        time(now()),
        new Deployment(
            deployment,
            submitted,
            time(flow.resumesAt()),
            Optional.of(Units.duration(pauseSeconds)),
            Duration.ofMillis(100),
            Deployment.USUAL_BUFFER_BYTES,
            adaptive,
            autoscaled,
            fixed),
        graph(),
        samples,
        checkpointsComplete ? newestCheckpoint() : checkpoints,
        new Cluster(slots, taskManagers, elastic, shared));
  }

  private Checkpoints newestCheckpoint() {
    Optional<Checkpoints.Completed> latest =
        checkpoints
            .latest()
            .map(it -> new Checkpoints.Completed(time(now()), it.took(), it.bytes(), it.holdup()));
    return new Checkpoints(
        checkpoints.mode(), checkpoints.interval(), checkpoints.unaligned(), latest);
  }

  private JobGraph graph() {
    return new JobGraph(stages.stream().map(Stage::operator).toList());
  }

  private Stage stage(OperatorId id) {
    return stages.stream().filter(it -> it.id.equals(id)).findFirst().orElseThrow();
  }

  private double warmth() {
    return warmUpSeconds == 0 || flow.resumesAt() == 0
        ? 1
        : Math.min(1, 0.1 + Math.max(0, now() + TICK - flow.resumesAt()) / warmUpSeconds);
  }

  private static Instant time(double seconds) {
    return START.plus(Units.duration(seconds));
  }
}
