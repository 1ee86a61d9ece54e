package io.millrace.predict;

import io.millrace.job.Interval;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import java.util.Optional;

/** A job's cores, going by the operator that runs on the most TaskManagers. */
final class Cores {
  private Cores() {}

  /** Those that its TaskManagers used; NaN when unknown. */
  static double used(Interval interval) {
    OperatorId widest = widest(interval.to());
    Jvm jvm = interval.to().operator(widest).jvm();
    return interval.coreShare(widest)
        * jvm.taskManagers()
        * jvm.cpu().map(Jvm.Cpu::cores).orElse(0);
  }

  /** Those of the whole cluster; infinite when they are unknown, or it gets more on demand. */
  static double available(Snapshot snapshot) {
    Optional<Jvm.Cpu> cpu = snapshot.operator(widest(snapshot)).jvm().cpu();
    return cpu.isEmpty() || snapshot.cluster().elastic()
        ? Double.POSITIVE_INFINITY
        : cpu.get().cores() * Math.max(1.0, snapshot.cluster().taskManagers());
  }

  private static OperatorId widest(Snapshot snapshot) {
    OperatorId widest = snapshot.graph().operators().get(0).id();
    for (Operator operator : snapshot.graph().operators()) {
      if (snapshot.operator(operator.id()).jvm().taskManagers()
          > snapshot.operator(widest).jvm().taskManagers()) {
        widest = operator.id();
      }
    }
    return widest;
  }
}
