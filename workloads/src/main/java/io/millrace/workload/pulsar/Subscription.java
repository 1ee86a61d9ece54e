package io.millrace.workload.pulsar;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Partition;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.api.Reader;
import org.apache.pulsar.client.api.SubscriptionInitialPosition;
import org.apache.pulsar.client.api.SubscriptionType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition. A message is acknowledged only once a complete checkpoint covers it, so the
 * broker keeps, and sends again, all that a restart can need.
 */
final class Subscription {
  private final Progress progress;
  private final Consumer<byte[]> consumer;
  private final NavigableMap<Long, MessageId> lastByCheckpoint = new TreeMap<>();
  private @Nullable MessageId last;

  /** What it opens is closed with the client. */
  Subscription(PulsarClient client, String topic, String name, Partition from)
      throws PulsarClientException {
    progress = new Progress(from);
    consumer =
        client
            .newConsumer()
            .topic(topic)
            .subscriptionName(name)
            .subscriptionType(SubscriptionType.Exclusive)
            .subscriptionInitialPosition(SubscriptionInitialPosition.Earliest)
            .subscribe();
    followEnd(client, topic, progress);
  }

  /** Only the admin API tells a backlog, so a second reader stays at the partition's end. */
  private static void followEnd(PulsarClient client, String topic, Progress progress)
      throws PulsarClientException {
    Reader<byte[]> end =
        client
            .newReader()
            .topic(topic)
            .startMessageId(MessageId.latest)
            .startMessageIdInclusive()
            .readerListener(
                (reader, message) ->
                    progress.written(PulsarWriter.feedOf(message), message.getSequenceId()))
            .create();
    // This call is what moves the reader back to the newest message that is already there.
    end.hasMessageAvailable();
  }

  Progress progress() {
    return progress;
  }

  CompletableFuture<Message<byte[]>> receive() {
    return consumer.receiveAsync();
  }

  /** The message's record, unless it has been read before. */
  Optional<Event> take(Message<byte[]> message) {
    if (!progress.advanceTo(PulsarWriter.feedOf(message), message.getSequenceId())) {
      return Optional.empty();
    }
    last = message.getMessageId();
    return Optional.of(Event.fromMessage(message.getData()));
  }

  Partition snapshot(long checkpoint) {
    if (last != null) {
      lastByCheckpoint.put(checkpoint, last);
    }
    return progress.position();
  }

  /** An acknowledgement that fails is made up for by the next. */
  void acknowledge(long checkpoint) {
    NavigableMap<Long, MessageId> covered = lastByCheckpoint.headMap(checkpoint, true);
    if (!covered.isEmpty()) {
      var unused = consumer.acknowledgeCumulativeAsync(covered.lastEntry().getValue());
      covered.clear();
    }
  }
}
