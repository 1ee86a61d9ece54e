package io.millrace.diagnose;

import static io.millrace.job.Units.percent;

import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.OperatorSample;
import io.millrace.job.Units;
import io.millrace.job.WindowSample;
import io.millrace.predict.JobModel;
import io.millrace.predict.Suppose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds TaskManagers that spend their time collecting garbage, and the state to blame. */
final class MemoryPressure {
  private static final double THRASHING = 0.2;

  /** Millrace's windows are to blame when they hold this share of the heap. */
  private static final double LARGE = 0.25;

  private MemoryPressure() {}

  static Optional<Finding> in(Examination job) {
    return job.graph.operators().stream()
        .filter(it -> collecting(job, it) >= THRASHING)
        .max(
            Comparator.<Operator, Boolean>comparing(it -> couldPack(job, it))
                .thenComparing(it -> it.has(Operator.Trait.SLIDING_WINDOW))
                .thenComparing(it -> it.isFedBy(Edge.Kind.HASH))
                .thenComparingDouble(job::utilisation))
        .map(it -> finding(job, it));
  }

  private static Finding finding(Examination job, Operator operator) {
    OperatorSample sample = job.snapshot().operator(operator.id());
    Jvm jvm = sample.jvm();
    double lowest =
        job.run.stream()
            .mapToDouble(it -> it.operator(operator.id()).jvm().heapUsedBytes())
            .min()
            .orElseThrow();
    String evidence =
        "A TaskManager of %s spends %s of its time collecting garbage, and at least %s of their %s of heap stay in use."
            .formatted(
                job.handle(operator),
                percent(collecting(job, operator)),
                percent(lowest / jvm.heapMaxBytes()),
                Units.bytes(jvm.heapMaxBytes()));
    String remedy =
        "Give the TaskManagers more heap, or keep state in RocksDB. More slots would not help.";
    String line =
        "taskmanager.memory.task.heap.size: %dm"
            .formatted(Math.round(2 * jvm.heapMaxBytes() / (1 << 20)));
    if (couldPack(job, operator)) {
      evidence +=
          " Its windows hold %s and pack nothing."
              .formatted(Units.bytes(sample.windows().orElseThrow().stateBytes()));
      remedy = "If the windows keep records, let them pack their idle keys. Otherwise add heap.";
      line = Remedy.PACK;
    } else if (operator.has(Operator.Trait.SLIDING_WINDOW)) {
      evidence += " Flink's sliding windows keep a record once for every window that it is in.";
      remedy = "Use windows that keep it once. They need a new uid.";
      line = Remedy.SLIDING;
    }
    return new Finding(
        Cause.MEMORY_PRESSURE, operator.id(), evidence, remedy, List.of(line), gain(job));
  }

  /** The model leaves thrashing out of what it learns, so each cost is first set to that seen. */
  private static Gain gain(Examination job) {
    JobModel thrashing = job.model;
    JobModel calm = job.model;
    for (Operator operator : job.graph.operators()) {
      Activity activity = job.activity(operator);
      double seen = activity.sum(Activity.Subtask::busy) / activity.in();
      double speed = job.model.operator(operator.id()).busyCostAt(job.subtasks(operator)) / seen;
      if (speed > 0 && Double.isFinite(speed) && collecting(job, operator) >= THRASHING) {
        thrashing = Suppose.faster(thrashing, operator.id(), speed);
        calm =
            Suppose.faster(
                calm, operator.id(), speed / Math.max(THRASHING, 1 - collecting(job, operator)));
      }
    }
    return Gain.of(
        Gain.Measure.CAPACITY,
        job.capacity(thrashing, job.parallelism).after(),
        job.capacity(calm, job.parallelism).after());
  }

  /** Among several TaskManagers, one that thrashes would be lost in the mean. */
  private static double collecting(Examination job, Operator operator) {
    Jvm jvm = job.snapshot().operator(operator.id()).jvm();
    double mean = job.activity(operator).gcShare();
    return Math.min(
        1, jvm.taskManagers() > 1 && jvm.worstGcShare() > mean ? jvm.worstGcShare() : mean);
  }

  private static boolean couldPack(Examination job, Operator operator) {
    OperatorSample sample = job.snapshot().operator(operator.id());
    double heap = sample.jvm().heapMaxBytes() * sample.jvm().taskManagers();
    return sample
        .windows()
        .filter(
            it ->
                it.stateBytes() >= LARGE * heap
                    && it.packing().flatMap(WindowSample.Packing::after).isEmpty())
        .isPresent();
  }
}
