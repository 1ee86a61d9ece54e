package io.millrace.workload.pulsar;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.load.Event;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.ProducerAccessMode;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;

/**
 * One feed: a topic's only writer, from its start to its end. The name of its producers holds its
 * start time, and each numbers its messages from 0, which is what {@link Progress} counts on.
 */
final class PulsarWriter implements SinkWriter<Event> {
  private static final String NAME = "millrace-feed-";

  private final PulsarClient client;
  private final List<Producer<byte[]>> producers = new ArrayList<>();

  PulsarWriter(PulsarClient client, List<String> partitions) throws PulsarClientException {
    this.client = client;
    String name = NAME + System.currentTimeMillis();
    try {
      for (String partition : partitions) {
        producers.add(
            client
                .newProducer()
                .topic(partition)
                .producerName(name)
                .accessMode(ProducerAccessMode.Exclusive)
                // A message that timed out would leave a gap in the numbers.
                .sendTimeout(0, SECONDS)
                .blockIfQueueFull(true)
                .create());
      }
    } catch (PulsarClientException e) {
      client.shutdown();
      throw e;
    }
  }

  /** The start time of the feed that wrote a message. */
  static long feedOf(Message<?> message) {
    String producer = message.getProducerName();
    checkArgument(producer.startsWith(NAME), Event.FOREIGN);
    return Long.parseLong(producer, NAME.length(), producer.length(), 10);
  }

  @Override
  public void write(Event event, Context context) {
    Producer<byte[]> producer = producers.get((int) (event.sequence() % producers.size()));
    // A producer that fails stays failed, which the next flush reports.
    var unused = producer.sendAsync(event.toMessage());
  }

  @Override
  public void flush(boolean endOfInput) throws PulsarClientException {
    for (Producer<byte[]> producer : producers) {
      producer.flush();
    }
  }

  @Override
  public void close() throws PulsarClientException {
    client.close();
  }
}
