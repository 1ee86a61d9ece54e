package io.millrace.diagnose;

import static io.millrace.job.Units.count;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.predict.JobModel;
import io.millrace.predict.Suppose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Explains an overloaded operator that cannot be given the subtasks that it needs. */
final class Limits {
  private static final String LINK = " -> ";
  private static final Pattern SINK = Pattern.compile("^Sink: |: (Writer|Committer)$");

  private Limits() {}

  static boolean holdsAtOne(Examination job, Operator operator) {
    return operator.has(Operator.Trait.UNKEYED_WINDOW)
        || operator.maxParallelism() == 1
        || operator.isFedBy(Edge.Kind.GLOBAL);
  }

  /** A cut in the chain is the smaller change, so it comes first where it is enough. */
  static List<Finding> atOne(Examination job, Operator operator) {
    boolean window = operator.has(Operator.Trait.UNKEYED_WINDOW);
    String why =
        window
            ? " It is a windowAll, which Flink runs in one subtask."
            : " The job's code gives all its records to one subtask.";
    List<Finding> findings = new ArrayList<>();
    findings.add(
        job.cured(
            window ? Cause.UNKEYED_WINDOW : Cause.ORDERED_WORK,
            operator,
            job.load(operator) + why,
            window ? Remedy.WINDOW_ALL : Remedy.ORDERED,
            Suppose.dealtOut(job.model, operator.id())));
    boolean enough = !window && !Examination.isOverload(job.utilisation(operator) / 2);
    pipeline(job, operator, why).ifPresent(it -> findings.add(enough ? 0 : 1, it));
    return findings;
  }

  /** It is held by a source's partitions, by a maximum parallelism, or by subtasks that compete. */
  static List<Finding> of(Examination job, Operator operator) {
    List<Operator> group = job.forwardGroup(operator);
    int most = job.model.usefulSubtasks(group);
    Operator first = group.get(0);
    boolean partitions = first.isSource() && job.model.units(first) == most;
    String why =
        partitions
            ? " It can use no more subtasks than the source's %s."
                .formatted(count(most, "partition"))
            : " It would not keep up at its maximum parallelism of %d either.".formatted(most);
    String evidence = job.load(operator) + why;
    JobModel free = Suppose.dealtOut(job.model, operator.id());
    if (first.isSource() && (!operator.isSource() || operator.name().contains(LINK))) {
      return List.of(job.cured(Cause.CHAIN_TO_SPLIT, operator, evidence, Remedy.REBALANCE, free));
    }
    int needed = job.grown(free).get(operator.id());
    Remedy raise =
        partitions
            ? new Remedy(
                "Give its input at least %d partitions.".formatted(needed),
                List.of(),
                "if the partitions weigh the same")
            : new Remedy(
                "Raise its maximum parallelism. Keyed state cannot be restored across that change.",
                List.of(
                    ".setMaxParallelism(%d) // %s"
                        .formatted(
                            Math.min(4 * needed, Operator.MOST_SUBTASKS), job.handle(operator))),
                "if its load divides evenly");
    Finding raised = job.cured(Cause.TOO_LITTLE_PARALLELISM, operator, evidence, raise, free);
    return Stream.concat(pipeline(job, operator, why).stream(), Stream.of(raised)).toList();
  }

  /** Flink times a chain only as a whole, so where to cut it is for its author to say. */
  private static Optional<Finding> pipeline(Examination job, Operator operator, String why) {
    long links = Stream.of(operator.name().split(LINK)).filter(SINK.asPredicate().negate()).count();
    if (links < 2) {
      return Optional.empty();
    }
    String evidence =
        "%s%s Each subtask runs %d operators on one thread."
            .formatted(job.load(operator), why, links);
    JobModel halved = Suppose.faster(job.model, operator.id(), 2);
    return Optional.of(
        job.cured(Cause.CHAIN_TO_SPLIT, operator, evidence, Remedy.PIPELINE, halved));
  }
}
