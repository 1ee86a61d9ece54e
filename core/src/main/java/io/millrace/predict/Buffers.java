package io.millrace.predict;

import io.millrace.job.Deployment;
import io.millrace.job.Edge;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import java.util.List;

/**
 * The network buffers that lead to an operator, one for each pair of subtasks. A record leaves when
 * its buffer is full or when the producer's timer flushes it. The two keep no step with each other,
 * so with a the shorter period and b the longer, records gather in batches of
 *
 * <pre>batch = a − a² ÷ 3b</pre>
 *
 * and wait for half of that on average. Times are seconds.
 *
 * @param bytesPerSecond on each of the inputs; NaN when unknown
 */
record Buffers(List<Edge> inputs, List<Double> bytesPerSecond, Deployment deployment) {
  /**
   * The mean batch over all inputs' records.
   *
   * @param busiest the share of the records that the busiest subtask gets
   * @param producers holds the parallelism of the operators before this one
   */
  double batch(int subtasks, double busiest, Parallelism producers) {
    double weighted = 0;
    double total = 0;
    for (int input = 0; input < inputs.size(); input++) {
      double bytes = bytesPerSecond.get(input);
      weighted += bytes * batch(input, subtasks, busiest, producers);
      total += bytes;
    }
    return total > 0 ? weighted / total : batch(0, subtasks, busiest, producers);
  }

  /** The mean batch on one input. A source has none. */
  double batch(int input, int subtasks, double busiest, Parallelism producers) {
    if (inputs.isEmpty()) {
      return 0;
    }
    Edge edge = inputs.get(input);
    int senders = producers.get(edge.from());
    double sent = bytesPerSecond.get(input) / senders;
    return switch (edge.kind()) {
      case FORWARD, RESCALE -> atRate(sent * Math.min(1, (double) senders / subtasks));
      case BROADCAST, GLOBAL -> atRate(sent);
      case REBALANCE, HASH, CUSTOM ->
          busiest * atRate(sent * busiest)
              + (1 - busiest) * atRate(sent * (1 - busiest) / Math.max(1, subtasks - 1));
    };
  }

  private double atRate(double channelBytes) {
    double filling = deployment.bufferBytes() / channelBytes;
    if (!(filling > 0)) {
      return timeout();
    }
    double shorter = Math.min(timeout(), filling);
    return shorter - shorter * shorter / (3 * Math.max(timeout(), filling));
  }

  private double timeout() {
    return Units.seconds(deployment.bufferTimeout());
  }
}
