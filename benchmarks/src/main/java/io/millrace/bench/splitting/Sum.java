package io.millrace.bench.splitting;

import io.millrace.workload.stage.Work;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** Adds up numbers, at a cost for each, and counts what every thread has done. */
final class Sum implements AggregateFunction<Long, long[], Long> {
  /** For each thread, its records and its accumulators. */
  private static final Map<Thread, long[]> TALLIES = new ConcurrentHashMap<>();

  private final Work work;
  private transient long @Nullable [] tally;

  /** Starts the counts afresh. */
  Sum(Work work) {
    this.work = work;
    TALLIES.clear();
  }

  /** The records of the busiest subtask, over the mean of so many. */
  static double imbalance(int subtasks) {
    var records = TALLIES.values().stream().mapToLong(it -> it[0]).summaryStatistics();
    return (double) records.getMax() * subtasks / records.getSum();
  }

  /** The accumulators that records were added to, each of which leaves as a partial result. */
  static long accumulators() {
    return TALLIES.values().stream().mapToLong(it -> it[1]).sum();
  }

  /** Work for a function that may not throw. */
  static void perform(Work work) {
    try {
      work.perform();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The job was cancelled.", e);
    }
  }

  @Override
  public long[] createAccumulator() {
    tally()[1]++;
    return new long[1];
  }

  @Override
  public long[] add(Long number, long[] sum) {
    perform(work);
    tally()[0]++;
    sum[0] += number;
    return sum;
  }

  @Override
  public long[] merge(long[] sum, long[] other) {
    sum[0] += other[0];
    return sum;
  }

  @Override
  public Long getResult(long[] sum) {
    return sum[0];
  }

  private long[] tally() {
    if (tally == null) {
      tally = TALLIES.computeIfAbsent(Thread.currentThread(), thread -> new long[2]);
    }
    return tally;
  }
}
