package io.millrace.workload.stage;

import org.apache.flink.api.common.functions.MapFunction;

/** Spends some {@link Work} on each record and passes it on unchanged. */
public final class WorkStage<T> implements MapFunction<T, T> {
  private final Work work;

  public WorkStage(Work work) {
    this.work = work;
  }

  @Override
  public T map(T record) throws InterruptedException {
    work.perform();
    return record;
  }
}
