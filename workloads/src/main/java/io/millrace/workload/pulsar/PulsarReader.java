package io.millrace.workload.pulsar;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Partition;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;

/** Takes one message in turn from each of its partitions that has one. */
final class PulsarReader implements SourceReader<Event, Partition> {
  private record Arrival(Subscription from, CompletableFuture<Message<byte[]>> message) {}

  private final PulsarClient client;
  private final List<String> topics;
  private final String group;
  private final SourceReaderMetricGroup metrics;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private volatile CompletableFuture<Void> available = new CompletableFuture<>();

  /**
   * @param topics the name of each partition, by its index
   */
  PulsarReader(
      PulsarClient client, List<String> topics, String group, SourceReaderMetricGroup metrics) {
    this.client = client;
    this.topics = topics;
    this.group = group;
    this.metrics = metrics;
  }

  @Override
  public void start() {
    metrics.setPendingRecordsGauge(
        () -> subscriptions.stream().mapToLong(it -> it.progress().backlog()).sum());
  }

  @Override
  public void addSplits(List<Partition> partitions) {
    for (Partition partition : partitions) {
      Subscription subscription = subscribe(partition);
      metrics
          .addGroup("partition", partition.splitId())
          .gauge("currentOffset", () -> subscription.progress().position().offset());
      subscriptions.add(subscription);
      expectNext(subscription);
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Event> output) {
    Arrival arrival = arrivals.poll();
    if (arrival == null) {
      return InputStatus.NOTHING_AVAILABLE;
    }
    Subscription from = arrival.from();
    from.take(arrival.message().join())
        .ifPresent(
            event -> {
              metrics.getIOMetricGroup().getNumRecordsInCounter().inc();
              output
                  .createOutputForSplit(from.progress().position().splitId())
                  .collect(event, event.dueMillis());
            });
    expectNext(from);
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    if (available.isDone()) {
      available = new CompletableFuture<>();
    }
    // Checked after the future is in place, so that no arrival can fall between the two.
    if (!arrivals.isEmpty()) {
      available.complete(null);
    }
    return available;
  }

  @Override
  public List<Partition> snapshotState(long checkpoint) {
    return subscriptions.stream().map(it -> it.snapshot(checkpoint)).toList();
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    subscriptions.forEach(it -> it.acknowledge(checkpoint));
  }

  @Override
  public void notifyNoMoreSplits() {}

  /** Waits through the interrupt of a cancellation: the next reader needs the subscriptions. */
  @Override
  public void close() {
    client.closeAsync().join();
  }

  private Subscription subscribe(Partition partition) {
    try {
      return new Subscription(client, topics.get(partition.index()), group, partition);
    } catch (PulsarClientException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void expectNext(Subscription subscription) {
    CompletableFuture<Message<byte[]>> next = subscription.receive();
    var unused =
        next.whenComplete(
            (message, failure) -> {
              arrivals.add(new Arrival(subscription, next));
              available.complete(null);
            });
  }
}
