package io.millrace.workload.pulsar;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Topic;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.api.PulsarClientException.NotFoundException;
import org.apache.pulsar.client.api.PulsarClientException.TopicDoesNotExistException;

/**
 * A topic in Pulsar.
 *
 * @param broker the host and port of a broker's binary protocol
 * @param name short, or as {@code tenant/namespace/topic}
 */
public record PulsarTopic(String broker, String name) implements Topic {
  private static final int PATIENCE_SECONDS = 15;

  @Override
  public Source<Event, ?, ?> source(String group) {
    return new PulsarSource(this, partitions(), group);
  }

  @Override
  public Sink<Event> sink() {
    List<String> partitions = partitions();
    return context -> new PulsarWriter(connect(), partitions);
  }

  PulsarClient connect() throws PulsarClientException {
    return PulsarClient.builder()
        .serviceUrl("pulsar://" + broker)
        .operationTimeout(PATIENCE_SECONDS, SECONDS)
        .build();
  }

  /** Each partition is a topic of its own, with a name. */
  private List<String> partitions() {
    try (PulsarClient client = connect()) {
      return List.copyOf(client.getPartitionsForTopic(name, false).join());
    } catch (CompletionException | PulsarClientException e) {
      throw new IllegalArgumentException(
          e.getCause() instanceof TopicDoesNotExistException
                  || e.getCause() instanceof NotFoundException
              ? "Pulsar at %s has no topic '%s'; create it first.".formatted(broker, name)
              : "No Pulsar broker at %s serves '%s'; check the URL.".formatted(broker, name));
    }
  }
}
