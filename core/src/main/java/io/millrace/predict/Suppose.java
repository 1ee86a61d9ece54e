package io.millrace.predict;

import io.millrace.job.Cluster;
import io.millrace.job.Deployment;
import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Rate;
import io.millrace.job.Snapshot;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The model of a job with something changed other than its load or its parallelism. */
public final class Suppose {
  private Suppose() {}

  /** On as many cores as it asks for. */
  public static JobModel onEnoughCores(JobModel job) {
    Snapshot it = job.snapshot();
    Cluster fixed = it.cluster();
    Cluster elastic = new Cluster(fixed.slots(), fixed.taskManagers(), true, fixed.shared());
    return new JobModel(
        new Snapshot(
            it.at(), it.deployment(), it.graph(), it.operators(), it.checkpoints(), elastic),
        job.learned());
  }

  public static JobModel withBufferTimeout(JobModel job, Duration timeout) {
    Snapshot it = job.snapshot();
    Deployment deployment = it.deployment().withBufferTimeout(timeout);
    return new JobModel(
        new Snapshot(
            it.at(), deployment, it.graph(), it.operators(), it.checkpoints(), it.cluster()),
        job.learned());
  }

  /** An operator, and whatever caps it from outside, gets through so many times the records. */
  public static JobModel faster(JobModel job, OperatorId id, double factor) {
    OperatorModel it = job.operator(id);
    return with(job, id, changed(it, factor, it.selectivity(), it.partitions(), it.skew()));
  }

  /** No key, partition or record of an operator weighs more than another. */
  public static JobModel withoutSkew(JobModel job, OperatorId id) {
    OperatorModel it = job.operator(id);
    return with(job, id, changed(it, 1, it.selectivity(), it.partitions(), Skew.NONE));
  }

  /** An operator's records are dealt out one by one, to as many subtasks as Flink allows. */
  public static JobModel dealtOut(JobModel job, OperatorId id) {
    Operator it = job.graph().operator(id);
    List<Edge> inputs =
        it.inputs().stream()
            .map(
                in ->
                    in.kind() == Edge.Kind.BROADCAST
                        ? in
                        : new Edge(in.from(), Edge.Kind.REBALANCE))
            .toList();
    Operator free =
        new Operator(id, it.name(), Operator.MOST_SUBTASKS, it.slotGroup(), inputs, it.traits());
    OperatorModel model = job.operator(id);
    return with(
        rewired(job, job.graph().operators().stream().map(old -> old.equals(it) ? free : old)),
        id,
        changed(model, 1, model.selectivity(), 0, Skew.NONE));
  }

  /** An operator is chained to its only producer, which has no other consumer. */
  public static JobModel fused(JobModel job, OperatorId id) {
    OperatorId producer = job.graph().operator(id).inputs().get(0).from();
    OperatorModel first = job.operator(producer);
    OperatorModel second = job.operator(id);
    double passedOn = first.selectivity() * second.inputShare();
    double together = first.cost() + passedOn * second.cost();
    Stream<Operator> rest =
        job.graph().operators().stream()
            .filter(it -> !it.id().equals(id))
            .map(it -> fedBy(it, id, producer));
    double speed = first.cost() > 0 ? first.cost() / together : 1;
    return with(
        rewired(job, rest),
        producer,
        changed(first, speed, passedOn * second.selectivity(), first.partitions(), first.skew()));
  }

  private static Operator fedBy(Operator it, OperatorId before, OperatorId after) {
    List<Edge> inputs =
        it.inputs().stream()
            .map(in -> in.from().equals(before) ? new Edge(after, in.kind()) : in)
            .toList();
    return new Operator(
        it.id(), it.name(), it.maxParallelism(), it.slotGroup(), inputs, it.traits());
  }

  private static JobModel rewired(JobModel job, Stream<Operator> operators) {
    Snapshot it = job.snapshot();
    JobGraph graph = new JobGraph(operators.toList());
    return new JobModel(
        new Snapshot(
            it.at(), it.deployment(), graph, it.operators(), it.checkpoints(), it.cluster()),
        job.learned());
  }

  private static JobModel with(JobModel job, OperatorId id, OperatorModel model) {
    Learned it = job.learned();
    Map<OperatorId, OperatorModel> operators = new HashMap<>(it.operators());
    operators.put(id, model);
    return new JobModel(
        job.snapshot(), new Learned(operators, it.restart(), it.usualRates(), it.correction()));
  }

  private static OperatorModel changed(
      OperatorModel it, double speed, double selectivity, int partitions, Skew skew) {
    return new OperatorModel(
        it.cost() / speed,
        it.measuredAt(),
        it.fetchCost() / speed,
        selectivity,
        it.inputShare(),
        it.recordBytes(),
        it.burst(),
        partitions,
        skew,
        it.contention(),
        it.ceiling().map(cap -> new Ceiling(new Rate(speed * cap.rate().perSecond()), cap.until())),
        it.settled());
  }
}
