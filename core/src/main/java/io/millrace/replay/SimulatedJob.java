package io.millrace.replay;

import io.millrace.job.Checkpoints;
import io.millrace.job.Cluster;
import io.millrace.job.Deployment;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * A {@link Flow} behind the engine's interface, on a cluster that has any slots that are asked for.
 */
final class SimulatedJob implements Engine {
  private static final Cluster CLUSTER = new Cluster(Integer.MAX_VALUE, 1, true, true);
  private static final long SEED = 1;

  private final Blueprint job;
  private final Instant start;
  private final Flow flow;
  private Parallelism running;
  private Parallelism requested;
  private double restartsAt = Double.POSITIVE_INFINITY;
  private Deployment deployment;
  private Map<OperatorId, OperatorSample> lastLook = Map.of();
  private double rate;

  SimulatedJob(Blueprint job, Instant start, Parallelism first) {
    this.job = job;
    this.start = start;
    Random random = new Random(SEED);
    double noise = job.metering().noise();
    flow =
        new Flow(job.graph(), job::mechanics, () -> noise == 0 ? 0 : noise * random.nextGaussian());
    running = first;
    requested = first;
    flow.restart(first, 0);
    deployment = deployment(Optional.empty());
  }

  /** The parallelism that is paid for, which during a restart is the new one. */
  Parallelism parallelism() {
    return running;
  }

  Duration elapsed() {
    return Units.duration(flow.now());
  }

  double delay() {
    return flow.delay() + job.steadyDelay(rate, running);
  }

  /** Runs for one step, in which so many records a second arrive. */
  void step(double arriving) {
    rate = arriving;
    double left = Units.seconds(job.metering().step());
    double untilRestart = restartsAt - flow.now();
    if (untilRestart < left) {
      if (untilRestart > 0) {
        flow.tick(untilRestart, rate);
        left -= untilRestart;
      }
      restart();
    }
    flow.tick(left, rate);
  }

  @Override
  public void rescale(Parallelism parallelism) {
    requested = parallelism;
    restartsAt = flow.now() + Units.seconds(job.restarts().checkpoint());
  }

  @Override
  public Observation observe() {
    Instant now = at(flow.now());
    if (flow.now() < flow.resumesAt()) {
      return new Observation.Starting(now);
    }
    Map<OperatorId, OperatorSample> look = new HashMap<>();
    for (Operator operator : job.graph().operators()) {
      look.put(operator.id(), flow.sample(operator.id(), requested.get(operator.id())));
    }
    Map<OperatorId, OperatorSample> shown =
        job.metering().late() && !lastLook.isEmpty() ? lastLook : look;
    lastLook = look;
    Restarts restarts = job.restarts();
    Checkpoints checkpoints =
        new Checkpoints(
            Checkpoints.Mode.EXACTLY_ONCE,
            job.metering().step(),
            false,
            Optional.of(
                new Checkpoints.Completed(
                    now, restarts.checkpoint(), restarts.stateAt(rate), Optional.empty())));
    return new Observation.Running(
        new Snapshot(now, deployment, job.graph(), shown, checkpoints, CLUSTER));
  }

  private void restart() {
    Duration pause = job.restarts().pauseAt(rate);
    running = requested;
    restartsAt = Double.POSITIVE_INFINITY;
    lastLook = Map.of();
    flow.restart(running, Units.seconds(pause));
    deployment = deployment(Optional.of(pause));
  }

  private Deployment deployment(Optional<Duration> pause) {
    return new Deployment(
        "replay",
        Instant.EPOCH,
        at(flow.resumesAt()),
        pause,
        job.bufferTimeout(),
        job.bufferBytes(),
        true,
        false,
        Optional.of(job.pinned().keySet()));
  }

  private Instant at(double second) {
    return start.plusMillis(Math.round(1000 * second));
  }
}
