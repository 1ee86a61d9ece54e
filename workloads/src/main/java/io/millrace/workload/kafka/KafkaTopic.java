package io.millrace.workload.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * A topic in Kafka.
 *
 * @param broker the host and port of any of the cluster's brokers
 */
public record KafkaTopic(String broker, String name) implements Topic {
  private static final int PATIENCE_MILLIS = 15_000;

  @Override
  @SuppressWarnings("deprecation") // The connector takes only the old kind of reset strategy.
  public Source<Event, ?, ?> source(String group) {
    partitions();
    return KafkaSource.<Event>builder()
        .setBootstrapServers(broker)
        .setTopics(name)
        .setGroupId(group)
        .setStartingOffsets(OffsetsInitializer.committedOffsets(OffsetResetStrategy.EARLIEST))
        .setValueOnlyDeserializer(new FromMessage())
        .build();
  }

  @Override
  public Sink<Event> sink() {
    return KafkaSink.<Event>builder()
        .setBootstrapServers(broker)
        .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
        .setRecordSerializer(new ToMessage(name, partitions()))
        .build();
  }

  private int partitions() {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", broker,
            "request.timeout.ms", PATIENCE_MILLIS,
            "default.api.timeout.ms", PATIENCE_MILLIS);
    try (Admin admin = Admin.create(settings)) {
      var topics = admin.describeTopics(List.of(name)).allTopicNames().toCompletionStage();
      return requireNonNull(topics.toCompletableFuture().join().get(name)).partitions().size();
    } catch (CompletionException | KafkaException e) {
      throw new IllegalArgumentException(
          e instanceof KafkaException || e.getCause() instanceof TimeoutException
              ? "No Kafka broker answers at %s; check its host and port.".formatted(broker)
              : "Kafka at %s has no topic '%s'; create it first.".formatted(broker, name));
    }
  }

  private static final class FromMessage extends AbstractDeserializationSchema<Event> {
    @Override
    public Event deserialize(byte[] message) {
      return Event.fromMessage(requireNonNullElse(message, new byte[0]));
    }
  }

  private record ToMessage(String topic, int partitions)
      implements KafkaRecordSerializationSchema<Event> {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        Event event, KafkaSinkContext context, Long timestamp) {
      int partition = (int) (event.sequence() % partitions);
      return new ProducerRecord<>(topic, partition, event.dueMillis(), null, event.toMessage());
    }
  }
}
