package io.millrace.diagnose;

import static java.util.Comparator.comparingDouble;

import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.predict.Contention;
import io.millrace.predict.OperatorModel;
import io.millrace.predict.Suppose;
import io.millrace.scale.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Explains each operator that does not keep up. Causes that more subtasks would not cure are ruled
 * out first, and too little parallelism is what remains.
 */
final class Bottlenecks {
  /** Over its rescales, a record's cost rose with the parallelism to at least this power. */
  private static final double NO_FASTER = 0.75;

  private final Examination job;
  private final Parallelism grown;
  private final List<Finding> findings = new ArrayList<>();

  private Bottlenecks(Examination job) {
    this.job = job;
    grown = job.grown(job.model);
  }

  /** The most overloaded operator comes first. */
  static List<Finding> in(Examination job) {
    Bottlenecks bottlenecks = new Bottlenecks(job);
    job.graph.operators().stream()
        .filter(it -> job.utilisation(it) > 0 && !job.isHeldBack(it))
        .sorted(comparingDouble(it -> -job.utilisation(it)))
        .forEach(bottlenecks::examine);
    return bottlenecks.findings;
  }

  private void examine(Operator operator) {
    if (!job.isOverloaded(operator)) {
      Imbalance.of(job, operator).ifPresent(findings::add);
      return;
    }
    Optional<Finding> shared = FullCores.now(job, operator).or(() -> external(operator));
    if (shared.isPresent()) {
      addOnce(shared.get());
    } else if (!operator.isSource() && Limits.holdsAtOne(job, operator)) {
      findings.addAll(Limits.atOne(job, operator));
    } else {
      Optional<Finding> imbalance = Imbalance.of(job, operator);
      imbalance.ifPresent(findings::add);
      if (Examination.isOverload(utilisationWhenGrown(operator))) {
        if (imbalance.isEmpty()) {
          findings.addAll(Limits.of(job, operator));
        }
      } else if (imbalance.filter(it -> it.change().equals(job.resize(grown))).isEmpty()) {
        addOnce(Size.tooSmall(job, operator, grown));
        FullCores.once(job, grown).ifPresent(this::addOnce);
        Size.noSlots(job, operator, grown).ifPresent(this::addOnce);
      }
    }
  }

  /** Such a finding's remedy is for the whole job. */
  private void addOnce(Finding finding) {
    if (finding.cause() == Cause.EXTERNAL_BOTTLENECK
        || findings.stream().noneMatch(it -> it.cause() == finding.cause())) {
      findings.add(finding);
    }
  }

  private double utilisationWhenGrown(Operator operator) {
    return job.network.station(operator.id()).utilisation(grown.get(operator.id()));
  }

  /** Waiting looks like work, so only what more subtasks did can show a limit outside the job. */
  private Optional<Finding> external(Operator operator) {
    OperatorModel model = job.model.operator(operator.id());
    Contention rescales = model.contention();
    String evidence;
    if (model.ceiling().isPresent()) {
      evidence = "More subtasks did not take it beyond %s.".formatted(model.ceiling().get().rate());
    } else if (rescales.sumXy() > NO_FASTER * rescales.sumXx() && job.waits(operator)) {
      evidence = "When it was rescaled, a record's time changed in step with the subtasks.";
    } else if (model.fetchCost() > model.cost()
        && Examination.isOverload(utilisationWhenGrown(operator))) {
      evidence = "Its readers are idle while records wait, and it cannot have more of them.";
    } else {
      return Optional.empty();
    }
    double factor = Sizing.HEADROOM * job.utilisation(operator);
    Rate needed =
        new Rate(
            Sizing.HEADROOM * job.network.station(operator.id()).demand(job.subtasks(operator)));
    Remedy remedy =
        new Remedy(
            "Add no slots. Give the system that it waits for a capacity of %s, or ask it less often: batch or cache."
                .formatted(needed),
            List.of(),
            "if that system gets the capacity");
    return Optional.of(
        job.cured(
            Cause.EXTERNAL_BOTTLENECK,
            operator,
            job.load(operator) + " " + evidence,
            remedy,
            Suppose.faster(job.model, operator.id(), factor)));
  }
}
