package io.millrace.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.percent;
import static io.millrace.job.Units.words;
import static java.util.Comparator.comparingInt;

import io.millrace.job.Cluster;
import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.Load;
import io.millrace.predict.Network;
import io.millrace.predict.Prediction;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The findings whose remedy is nothing but another number of subtasks or slots. */
final class Size {
  /** The capacity that a job may keep beyond its load without that being waste. */
  private static final double GENEROUS = 1.5;

  /** Waste is worth a finding from half the slots, and this many. */
  private static final int WASTED_SLOTS = 3;

  private Size() {}

  static Finding tooSmall(Examination job, Operator operator, Parallelism grown) {
    String remedy = "Add subtasks: %s.".formatted(grown.changesFrom(job.parallelism, job.graph));
    if (job.subtasks(operator) == 1 && !operator.isSource() && !operator.isFedBy(Edge.Kind.HASH)) {
      remedy +=
          " If it has one to keep records in order, use %s."
              .formatted(Remedy.ORDERED.lines().get(0));
    }
    Gain gain = job.capacity(job.model, grown);
    return new Finding(
        Cause.TOO_LITTLE_PARALLELISM,
        operator.id(),
        job.load(operator),
        remedy,
        job.resize(grown),
        job.waits(operator) ? gain.provided("if what it waits for can take more") : gain);
  }

  /** A job that keeps up, but whose queues make it miss the objective. */
  static Optional<Finding> forObjective(Examination job) {
    Prediction now = job.network.predict(job.parallelism);
    if (!job.misses(now.delaySeconds())) {
      return Optional.empty();
    }
    Duration objective = job.objective.orElseThrow();
    Parallelism grown =
        job.atLeastAsNow(new Sizing(job.network, Set.of()).within(objective, Sizing.BARELY));
    double delay = job.network.predict(grown).delaySeconds();
    if (job.misses(delay)) {
      return Optional.empty();
    }
    Operator operator =
        Collections.max(
            job.graph.operators(), comparingInt(it -> grown.get(it.id()) - job.subtasks(it)));
    return Optional.of(
        new Finding(
            Cause.TOO_LITTLE_PARALLELISM,
            operator.id(),
            "%s So records queue, and the delay is over the objective of %s."
                .formatted(job.load(operator), words(objective)),
            "Add subtasks: %s.".formatted(grown.changesFrom(job.parallelism, job.graph)),
            job.resize(grown),
            Gain.of(Gain.Measure.DELAY, now.delaySeconds(), delay)));
  }

  static Optional<Finding> noSlots(Examination job, Operator operator, Parallelism grown) {
    Cluster cluster = job.assessment.model().snapshot().cluster();
    int needed = grown.slots(job.graph);
    if (cluster.elastic() || needed <= cluster.slots()) {
      return Optional.empty();
    }
    Parallelism allowed =
        job.atLeastAsNow(Parallelism.of(job.graph, id -> Math.min(grown.get(id), cluster.slots())));
    Prediction limited = job.network.predict(allowed);
    if (limited.utilisation() < Sizing.BARELY) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            Cause.NO_SLOTS_LEFT,
            operator.id(),
            "The job needs %s, and the cluster has %d for it."
                .formatted(count(needed, "slot"), cluster.slots()),
            "Add TaskManagers. Until then, shedding the least important %s of the records bounds the delay."
                .formatted(percent(1 - 1 / limited.utilisation())),
            List.of(Remedy.SHED),
            Gain.of(
                    Gain.Measure.CAPACITY,
                    limited.capacity().perSecond(),
                    job.capacity(job.model, grown).after())
                .provided("if it gets the slots")));
  }

  /** A job that is behind or has no input needs its slots, or soon will. */
  static Optional<Finding> surplus(Examination job) {
    Load load = job.assessment.load();
    if (load.stopped() || job.lately.saturated()) {
      return Optional.empty();
    }
    Network busiest = job.model.under(load.peak(Diagnosis.SPAN).orAtLeast(load.usual()));
    Sizing sizing = new Sizing(busiest, Set.of());
    Parallelism sized =
        job.objective
            .map(it -> sizing.within(it, GENEROUS))
            .orElseGet(() -> sizing.withHeadroom(GENEROUS));
    Parallelism shrunk =
        Parallelism.of(job.graph, id -> Math.min(sized.get(id), job.parallelism.get(id)));
    int held = job.parallelism.slots(job.graph);
    int needed = shrunk.slots(job.graph);
    if (held - needed < Math.max(WASTED_SLOTS, needed)) {
      return Optional.empty();
    }
    Operator operator =
        Collections.max(
            job.graph.operators(), comparingInt(it -> job.subtasks(it) - shrunk.get(it.id())));
    return Optional.of(
        new Finding(
            Cause.TOO_MUCH_PARALLELISM,
            operator.id(),
            "At its recent peak of %s, no subtask of the job is more than %s utilised."
                .formatted(
                    busiest.demand().total(),
                    percent(busiest.predict(job.parallelism).utilisation())),
            "Take subtasks away, or let 'watch --apply' follow the load.",
            job.resize(shrunk),
            Gain.of(Gain.Measure.SLOTS, held, needed)
                .provided("if the load stays within half as much again")));
  }
}
