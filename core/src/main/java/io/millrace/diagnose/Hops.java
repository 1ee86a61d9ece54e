package io.millrace.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.words;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import io.millrace.job.Units;
import io.millrace.predict.JobModel;
import io.millrace.predict.Suppose;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Finds delay that records spend between operators, in a job that keeps up. */
final class Hops {
  private static final Duration FLINKS_TIMEOUT = Duration.ofMillis(100);

  /** Longest first, since a longer time-out sends fewer buffers. */
  private static final List<Duration> TIMEOUTS =
      Stream.of(100, 50, 20, 10, 5, 1).map(Duration::ofMillis).toList();

  /** Without an objective, the seconds that a shorter time-out must save. */
  private static final double GROSS_SECONDS = 1;

  /** Without an objective, how many hops that move no record elsewhere are too many. */
  private static final int GROSS_HOPS = 3;

  /** The part of a delay over the objective that a remedy must remove, unless it cures it. */
  private static final double WORTHWHILE = 0.25;

  /** Stages that together would be busier than this are better off as a pipeline. */
  private static final double ROOMY = 0.7;

  private Hops() {}

  static Optional<Finding> buffers(Examination job) {
    JobModel now = asMeasured(job);
    Duration timeout = now.snapshot().deployment().bufferTimeout();
    double before = delay(job, now);
    Duration shorter =
        TIMEOUTS.stream()
            .filter(it -> !job.misses(delay(job, Suppose.withBufferTimeout(now, it))))
            .findFirst()
            .orElse(TIMEOUTS.get(TIMEOUTS.size() - 1));
    double after = delay(job, Suppose.withBufferTimeout(now, shorter));
    if (!(job.objective.isPresent()
        ? helps(job, before, after)
        : before - after >= GROSS_SECONDS)) {
      return Optional.empty();
    }
    List<Operator> hops = hops(job);
    return Optional.of(
        new Finding(
            Cause.BUFFER_DELAY,
            Collections.max(hops, comparingDouble(it -> waitBefore(job, it).orElse(0))).id(),
            "The job keeps up, but its network buffers fill slowly: records wait up to about %s at a hop, and cross %s."
                .formatted(words(timeout), count(hops.size(), "hop")),
            "Send buffers sooner. A setBufferTimeout in the job's code overrules the setting.",
            List.of("execution.buffer-timeout.interval: %dms".formatted(shorter.toMillis())),
            Gain.of(Gain.Measure.DELAY, before, after)));
  }

  /** What a time-out beyond Flink's own adds is no fault of the hops, and is left out. */
  static Optional<Finding> toFuse(Examination job) {
    Duration timeout =
        Collections.min(List.of(job.snapshot().deployment().bufferTimeout(), FLINKS_TIMEOUT));
    JobModel apart = Suppose.withBufferTimeout(job.model, timeout);
    JobModel fused = apart;
    List<Operator> joined = new ArrayList<>();
    for (Operator operator : job.graph.operators()) {
      if (isChainable(job.graph, operator)) {
        OperatorId head = fused.graph().operator(operator.id()).inputs().get(0).from();
        JobModel tried = Suppose.fused(fused, operator.id());
        if (tried.under(job.network.demand()).station(head).utilisation(job.subtasks(operator))
            <= ROOMY) {
          fused = tried;
          joined.add(operator);
        }
      }
    }
    double before = delay(job, apart);
    double after = delay(job, fused);
    if (!(job.objective.isPresent()
        ? helps(job, before, after)
        : joined.size() >= GROSS_HOPS && after < before)) {
      return Optional.empty();
    }
    String names = joined.stream().map(job::handle).collect(joining(", "));
    return Optional.of(
        new Finding(
            Cause.STAGES_TO_FUSE,
            joined.get(0).id(),
            "Records are serialised and buffered on %s that move none to another subtask, before %s. One thread could do the work of both sides."
                .formatted(count(joined.size(), "forward edge"), names),
            "Let Flink chain them: take out disableChaining, startNewChain and slot-sharing groups"
                + " between them.",
            List.of("pipeline.operator-chaining.enabled: true"),
            Gain.of(Gain.Measure.DELAY, before, after)));
  }

  private static boolean isChainable(JobGraph graph, Operator operator) {
    return operator.inputs().size() == 1
        && operator.isFedBy(Edge.Kind.FORWARD)
        && graph.consumers(operator.inputs().get(0).from()).size() == 1;
  }

  private static boolean helps(Examination job, double before, double after) {
    return job.misses(before) && (!job.misses(after) || after <= (1 - WORTHWHILE) * before);
  }

  private static double delay(Examination job, JobModel model) {
    return model.predict(job.network.demand(), job.parallelism).delaySeconds();
  }

  /**
   * Flink does not show a time-out that the job's code sets. The records under way do: they wait
   * half of it on average, where no queue holds them.
   */
  private static JobModel asMeasured(Examination job) {
    double timeout =
        2
            * hops(job).stream()
                .flatMapToDouble(it -> waitBefore(job, it).stream())
                .average()
                .orElse(0);
    return timeout > 2 * Units.seconds(job.snapshot().deployment().bufferTimeout())
            && !job.lately.saturated()
        ? Suppose.withBufferTimeout(job.model, Units.duration(timeout))
        : job.model;
  }

  private static List<Operator> hops(Examination job) {
    return job.network.predict(job.parallelism).slowestPath().stream()
        .map(job.graph::operator)
        .filter(it -> !it.isSource())
        .toList();
  }

  /**
   * By Little's law, from what was sent and not yet taken in. Empty where that cannot be counted,
   * because a producer sends records elsewhere too.
   */
  private static OptionalDouble waitBefore(Examination job, Operator operator) {
    double rate = job.activity(operator).in();
    boolean countable =
        operator.inputs().stream()
            .allMatch(
                it ->
                    it.kind() != Edge.Kind.BROADCAST && job.graph.consumers(it.from()).size() == 1);
    if (!countable || !(rate > 0)) {
      return OptionalDouble.empty();
    }
    double[] underWay =
        job.run.stream().mapToDouble(it -> underWay(it, operator)).sorted().toArray();
    return OptionalDouble.of(Math.max(0, underWay[underWay.length / 2]) / rate);
  }

  private static double underWay(Snapshot snapshot, Operator operator) {
    double sent =
        operator.inputs().stream()
            .flatMap(it -> snapshot.operator(it.from()).subtasks().stream())
            .mapToDouble(SubtaskSample::recordsOut)
            .sum();
    return sent
        - snapshot.operator(operator.id()).subtasks().stream()
            .mapToDouble(SubtaskSample::recordsIn)
            .sum();
  }
}
