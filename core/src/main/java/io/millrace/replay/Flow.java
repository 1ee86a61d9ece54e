package io.millrace.replay;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/**
 * A job's records as a fluid: an unbounded backlog before each source, bounded buffers before every
 * other operator, and back-pressure when those are full. A record can pass the whole job in one
 * tick, so throughput does not depend on how long ticks are.
 */
public final class Flow {
  private final List<Stage> stages = new ArrayList<>();
  private final Map<OperatorId, Stage> byId = new HashMap<>();
  private final Arrived arrived = new Arrived();
  private final DoubleSupplier misread;
  private double resumesAt;
  private int attempt = -1;

  /**
   * @param misread draws the relative error of an operator's busy time in a tick
   */
  public Flow(JobGraph graph, Function<OperatorId, Mechanics> mechanics, DoubleSupplier misread) {
    this.misread = misread;
    for (Operator operator : graph.operators()) {
      Stage stage = new Stage(operator, mechanics.apply(operator.id()));
      for (Edge input : operator.inputs()) {
        stage.producers.add(stage(input.from()));
        stage(input.from()).consumers.add(stage);
      }
      stages.add(stage);
      byId.put(operator.id(), stage);
    }
  }

  /** Changes what is true of an operator. */
  public void change(OperatorId id, Mechanics mechanics) {
    stage(id).become(mechanics);
  }

  /** Stops all processing for a while. Counters start afresh, and queued records are kept. */
  public void restart(Parallelism parallelism, double pauseSeconds) {
    attempt++;
    resumesAt = now() + pauseSeconds;
    stages.forEach(stage -> stage.restart(parallelism.get(stage.operator.id())));
  }

  /** Lets time pass, with so many records a second arriving. */
  public void tick(double seconds, double rate) {
    arrived.add(seconds, rate * seconds);
    stages.forEach(stage -> stage.arrive(rate * seconds));
    double running = Math.min(seconds, now() - resumesAt);
    if (running > 0) {
      stages.forEach(stage -> stage.want(now(), running));
      for (int i = stages.size() - 1; i >= 0; i--) {
        stages.get(i).yieldToConsumers();
      }
      stages.forEach(stage -> stage.work(running, misread.getAsDouble()));
    }
  }

  /** The seconds that have passed. */
  public double now() {
    return arrived.now();
  }

  /** The second at which the newest restart ends. */
  public double resumesAt() {
    return resumesAt;
  }

  /** The age of the oldest waiting record, in seconds. */
  public double delay() {
    double behind = 0;
    for (Stage stage : stages) {
      behind = Math.max(behind, stage.behind());
    }
    return arrived.age(behind);
  }

  /** An operator's counters, as Flink would report them now. */
  public OperatorSample sample(OperatorId id, int requested) {
    return new OperatorSample(
        requested,
        stage(id).sample(attempt),
        stage(id).partitions(),
        Jvm.UNKNOWN,
        Optional.empty(),
        Optional.empty());
  }

  private Stage stage(OperatorId id) {
    return requireNonNull(byId.get(id));
  }
}
