package io.millrace.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.percent;

import io.millrace.job.Activity;
import io.millrace.job.Cluster;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.JobModel;
import io.millrace.predict.Outlook;
import io.millrace.predict.Prediction;
import io.millrace.predict.Suppose;
import io.millrace.scale.Sizing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds work that has no cores left to run on. */
final class FullCores {
  private static final double FULL = 0.85;

  /** With this many busy subtasks to a core, it is no help that other TaskManagers could be had. */
  private static final double CROWDED = 1.5;

  private FullCores() {}

  /** An overloaded operator whose TaskManagers use all their cores. */
  static Optional<Finding> now(Examination job, Operator operator) {
    Jvm jvm = job.snapshot().operator(operator.id()).jvm();
    Cluster cluster = job.assessment.model().snapshot().cluster();
    double share = job.lately.coreShare(operator.id());
    int cores = jvm.taskManagers() * (int) jvm.coresEach();
    boolean others = cluster.elastic() || cluster.taskManagers() > jvm.taskManagers();
    if (!(share >= FULL)
        || (others && job.activity(operator).sum(Activity.Subtask::busy) < CROWDED * cores)) {
      return Optional.empty();
    }
    double factor = Sizing.HEADROOM * job.utilisation(operator);
    JobModel relieved = job.model;
    for (Operator each : job.graph.operators()) {
      relieved = Suppose.faster(relieved, each.id(), factor);
    }
    // One subtask uses one core, however many there are.
    int needed = (int) Math.ceil(factor * job.coresUsed(operator));
    int subtasks = Math.min(needed, job.model.usefulSubtasks(job.forwardGroup(operator)));
    Parallelism sized =
        job.atLeastAsNow(job.parallelism.with(job.forwardGroup(operator), subtasks));
    String evidence =
        "%s Its TaskManagers use %s of their %s."
            .formatted(job.load(operator), percent(Math.min(1, share)), count(cores, "core"));
    Gain gain = job.capacity(relieved, job.parallelism);
    return Optional.of(
        finding(operator, evidence, needed, jvm.taskManagers(), job.resize(sized), gain));
  }

  /** The cores that a larger parallelism would run into. */
  static Optional<Finding> once(Examination job, Parallelism grown) {
    Outlook outlook = new Outlook(job.assessment.model().under(job.network.demand()), grown);
    Prediction limited = outlook.prediction();
    if (!limited.overloaded() || !outlook.isShortOfCores()) {
      return Optional.empty();
    }
    Operator operator = job.graph.operator(limited.bottleneck());
    int taskManagers = Math.max(1, job.snapshot().cluster().taskManagers());
    int cores = taskManagers * (int) job.snapshot().operator(operator.id()).jvm().coresEach();
    String evidence =
        "%s computes. With more subtasks it would fill the cluster's %s at %s."
            .formatted(job.handle(operator), count(cores, "core"), limited.capacity());
    Gain gain =
        Gain.of(
            Gain.Measure.CAPACITY,
            limited.capacity().perSecond(),
            job.capacity(job.model, grown).after());
    int needed = (int) Math.ceil(Sizing.HEADROOM * limited.utilisation() * cores);
    return Optional.of(finding(operator, evidence, needed, taskManagers, List.of(), gain));
  }

  private static Finding finding(
      Operator operator,
      String evidence,
      int needed,
      int taskManagers,
      List<String> resize,
      Gain gain) {
    String setting =
        "kubernetes.taskmanager.cpu.amount: " + (needed + taskManagers - 1) / taskManagers;
    return new Finding(
        Cause.FULL_CORES,
        operator.id(),
        evidence,
        "Give the job %s; subtasks alone would only share those it has. 'plan --machines' finds the cheapest."
            .formatted(count(needed, "core")),
        Stream.concat(Stream.of(setting), resize.stream()).toList(),
        gain);
  }
}
