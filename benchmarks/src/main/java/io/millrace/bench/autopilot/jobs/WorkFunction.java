package io.millrace.bench.autopilot.jobs;

import io.millrace.workload.stage.Work;
import org.apache.flink.table.functions.ScalarFunction;

/** A SQL function that spends some work and returns its argument. */
public final class WorkFunction extends ScalarFunction {
  private final Work work;

  WorkFunction(Work work) {
    this.work = work;
  }

  public long eval(Long value) throws InterruptedException {
    work.perform();
    return value;
  }
}
