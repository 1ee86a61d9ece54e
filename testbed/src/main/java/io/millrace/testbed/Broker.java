package io.millrace.testbed;

import java.io.IOException;

/** A single real broker, on loopback. Starting one does not wait for it. */
public sealed interface Broker extends AutoCloseable permits Kafka, Pulsar {
  /** Waits for the broker, creates a topic, and returns its URL as the workloads take it. */
  String createTopic(String name, int partitions) throws IOException, InterruptedException;

  @Override
  void close();
}
