package io.millrace.workload;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A job whose picocli options have been filled in. */
interface Workload {
  /** Adds the job's operators. A bad option is an {@link IllegalArgumentException}. */
  void define(StreamExecutionEnvironment job);
}
