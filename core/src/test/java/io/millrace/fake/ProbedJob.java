package io.millrace.fake;

import io.millrace.job.Edge;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.ProbeSample;
import io.millrace.job.ProbeSample.Total;
import io.millrace.job.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * A source and a stage of work with the probe. Each subtask handles 100 records a second, and its
 * input is so bursty that queues are five times as long as the formulas expect.
 */
public final class ProbedJob {
  private static final double COST = 0.01;
  private static final int POLL_SECONDS = 5;

  public final FakeJob job = new FakeJob();
  public final Stage source = job.stage("source", 100_000);
  public final Stage work;
  public final List<Snapshot> snapshots = new ArrayList<>();
  public double executeSeconds = 0.009;

  /** The deviation of each measurement's logarithm. */
  public double noise = 0.05;

  private final Random random = new Random(1);
  private Total execute = new Total(0, 0);
  private Total transmission = new Total(0, 0);

  public ProbedJob(String stage) {
    work = job.stage(stage, 1 / COST).after(source, Edge.Kind.REBALANCE).at(4);
  }

  public double trueDelay(double rate, int subtasks) {
    double utilisation = rate * COST / subtasks;
    return executeSeconds + 0.085 + 0.05 * utilisation + 3 * inQueue(utilisation);
  }

  /** Climbs evenly from one rate to another. */
  public ProbedJob run(double from, double to, int seconds) {
    for (int second = 0; second < seconds; second += POLL_SECONDS) {
      double rate = from + (to - from) * second / seconds;
      job.rate = now -> rate;
      job.advance(POLL_SECONDS);
      snapshots.add(probed(job.snapshot(), rate));
    }
    return this;
  }

  public ProbedJob rescale(int subtasks) {
    job.request(work, subtasks);
    job.advance(POLL_SECONDS);
    return this;
  }

  public Snapshot newest() {
    return snapshots.get(snapshots.size() - 1);
  }

  private Snapshot probed(Snapshot plain, double rate) {
    double utilisation = rate * COST / work.parallelism();
    execute = plus(execute, executeSeconds);
    transmission = plus(transmission, 0.05 + 0.025 * utilisation + inQueue(utilisation));
    ProbeSample probe =
        new ProbeSample(
            execute, List.of(transmission), noisy(trueDelay(rate, work.parallelism())), 20);
    OperatorSample it = plain.operator(work.id());
    Map<OperatorId, OperatorSample> operators = new HashMap<>(plain.operators());
    operators.put(
        work.id(),
        new OperatorSample(
            it.requested(), it.subtasks(), 0, it.jvm(), Optional.of(probe), it.windows()));
    return new Snapshot(
        plain.at(),
        plain.deployment(),
        plain.graph(),
        operators,
        plain.checkpoints(),
        plain.cluster());
  }

  private Total plus(Total total, double mean) {
    return new Total(total.traces() + 100, total.seconds() + 100 * noisy(mean));
  }

  private double noisy(double value) {
    return value * Math.exp(noise * random.nextGaussian());
  }

  private static double inQueue(double utilisation) {
    return 5 * COST * utilisation / (1 - utilisation) / 2;
  }
}
