package io.millrace.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.percent;

import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.JobModel;
import io.millrace.predict.Skew;
import io.millrace.predict.Suppose;
import java.util.Optional;

/**
 * Finds a subtask that has far more to do than the mean, and says why: its key groups or partitions
 * are more than the others', or they are heavier.
 */
final class Imbalance {
  /** How many times its fair load the busiest subtask has, in an operator that is overloaded. */
  private static final double UNEVEN = 1.25;

  /** The same for it to be named although more subtasks would do, or the operator keeps up. */
  private static final double GROSS = 1.5;

  /** An operator that keeps up is only looked at when its busiest subtask is this utilised. */
  private static final double STRAINED = 0.6;

  /** No parallelism dilutes a key or partition with this share of the load. */
  private static final double HOT = 0.05;

  private final Examination job;
  private final Operator operator;
  private final Operator first;
  private final int subtasks;
  private final int units;
  private final double even;
  private final double busiest;
  private final double utilisation;

  private Imbalance(Examination job, Operator operator) {
    this.job = job;
    this.operator = operator;
    first = job.forwardGroup(operator).get(0);
    subtasks = job.subtasks(operator);
    units = job.model.units(operator);
    even = Skew.NONE.busiestShare(subtasks, units);
    busiest = job.network.station(operator.id()).busiestShare(subtasks);
    utilisation = job.utilisation(operator);
  }

  static Optional<Finding> of(Examination job, Operator operator) {
    if (job.utilisation(operator) < STRAINED || Limits.holdsAtOne(job, operator)) {
      return Optional.empty();
    }
    Imbalance imbalance = new Imbalance(job, operator);
    return imbalance.heavier().or(imbalance::moreUnits);
  }

  private Optional<Finding> heavier() {
    double hot = job.model.operator(operator.id()).skew().hot();
    boolean overloaded = job.isOverloaded(operator);
    boolean beyondScaling =
        overloaded && hot > HOT && Examination.isOverload(utilisation * hot / busiest);
    if (!beyondScaling && !matters(busiest / even, overloaded)) {
      return Optional.empty();
    }
    String evidence =
        "%s Its busiest subtask has %s of the work, where %s would be even."
            .formatted(job.load(operator), percent(busiest), percent(even));
    JobModel evenly = Suppose.withoutSkew(job.model, operator.id());
    if (first.isFedBy(Edge.Kind.HASH) || first.isFedBy(Edge.Kind.CUSTOM)) {
      evidence +=
          hot > 0
              ? " About %s of the load belongs to keys that no parallelism divides."
                  .formatted(percent(hot))
              : "";
      return Optional.of(job.cured(Cause.KEY_SKEW, operator, evidence, Remedy.HOT_KEYS, evenly));
    } else if (first.isFedBy(Edge.Kind.REBALANCE)) {
      if (!recordsTakeLongerInOne()) {
        return Optional.empty();
      }
      evidence += " Records are dealt out in turn, so its records take longer.";
      return Optional.of(job.cured(Cause.UNEVEN_COST, operator, evidence, Remedy.BY_COST, evenly));
    }
    evidence += " More records come from its partitions than from the others.";
    JobModel dealt = Suppose.dealtOut(job.model, operator.id());
    return Optional.of(
        job.cured(Cause.UNEVEN_PARTITIONS, operator, evidence, Remedy.REBALANCE, dealt));
  }

  private Optional<Finding> moreUnits() {
    boolean overloaded = job.isOverloaded(operator);
    if (!matters(even * subtasks, overloaded)) {
      return Optional.empty();
    }
    int most = (int) Math.round(even * units);
    Parallelism sized =
        overloaded
            ? job.grown(job.model)
            : job.parallelism.with(job.forwardGroup(operator), (units + most - 1) / most);
    int better = sized.get(operator.id());
    int slots = job.parallelism.slots(job.graph);
    boolean helps =
        overloaded
            ? !Examination.isOverload(job.network.station(operator.id()).utilisation(better))
            : sized.slots(job.graph) < slots;
    if (!helps) {
      return Optional.empty();
    }
    boolean keyed = first.isFedBy(Edge.Kind.HASH);
    String evidence =
        "%s Of its %s the busiest subtask has %d, which is %s more than the mean."
            .formatted(
                job.load(operator),
                count(units, keyed ? "key group" : "partition"),
                most,
                percent(even * subtasks - 1));
    return Optional.of(
        new Finding(
            keyed ? Cause.UNEVEN_KEY_GROUPS : Cause.UNEVEN_PARTITIONS,
            operator.id(),
            evidence,
            "Give it %s, of which none has more than %d."
                .formatted(count(better, "subtask"), (units + better - 1) / better),
            job.resize(sized),
            overloaded
                ? job.capacity(job.model, sized)
                : Gain.of(Gain.Measure.SLOTS, slots, sized.slots(job.graph))));
  }

  private boolean recordsTakeLongerInOne() {
    Activity activity = job.activity(operator);
    double mean = activity.sum(Activity.Subtask::busy) / activity.in();
    return activity.max(it -> it.in() > 0 ? it.busy() / it.in() : 0) >= UNEVEN * mean;
  }

  /** A mild imbalance is the cause only where the operator would keep up without it. */
  private boolean matters(double excess, boolean overloaded) {
    return excess >= (overloaded && !Examination.isOverload(utilisation / excess) ? UNEVEN : GROSS);
  }
}
