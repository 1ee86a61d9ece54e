package io.millrace.probe;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A subtask's times as running totals, so that any two readings give the mean between them. */
final class StageTimes {
  private static final Logger LOG = LoggerFactory.getLogger(Probe.class);

  private record Input(Counter traces, Counter micros) {}

  private final List<Integer> senders;
  private final List<Input> inputs = new ArrayList<>();
  private final Counter traces;
  private final Counter executeNanos;

  /**
   * @param senders the stream node behind each input, in the order of the job's plan
   */
  StageTimes(MetricGroup metrics, List<Integer> senders) {
    this.senders = senders;
    traces = metrics.counter("traces");
    executeNanos = metrics.counter("executeNanos");
    for (int i = 0; i < senders.size(); i++) {
      MetricGroup input = metrics.addGroup("input", String.valueOf(i));
      inputs.add(new Input(input.counter("traces"), input.counter("transmissionMicros")));
    }
    // Flink counts a JVM's threads, but not which of them are daemons.
    metrics.gauge("daemonThreads", ManagementFactory.getThreadMXBean()::getDaemonThreadCount);
  }

  void add(Trace trace, long transmissionMicros, long executedNanos) {
    traces.inc();
    executeNanos.inc(executedNanos);
    int input = senders.size() == 1 ? 0 : senders.indexOf(trace.sender());
    if (input >= 0) {
      inputs.get(input).traces().inc();
      inputs.get(input).micros().inc(Math.max(0, transmissionMicros));
    }
    if (LOG.isTraceEnabled()) {
      LOG.trace(
          "Record {} came in {} us and ran for {} ns",
          trace.id(),
          transmissionMicros,
          executedNanos);
    }
  }
}
