package io.millrace.bench.faults;

import io.millrace.workload.load.Event;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes the load's records to Kafka, at a rate that each fault sets to suit itself. */
final class Feeder implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(20);
  private static final int KEYS = 1000;

  private final URI topic;
  private final int partitions;
  private final Producer<byte[], byte[]> producer;
  private final NavigableMap<Instant, Integer> rates = new ConcurrentSkipListMap<>();
  private final SplittableRandom keys = new SplittableRandom(0);
  private final AtomicInteger acknowledged = new AtomicInteger();
  private final Background ticks;
  private long tickedAt = System.nanoTime();
  private double due;
  private int sent;

  Feeder(String url, int partitions, int rate) {
    this.topic = URI.create(url);
    this.partitions = partitions;
    Map<String, Object> settings = Map.of("bootstrap.servers", topic.getAuthority());
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    rates.put(Instant.EPOCH, rate);
    ticks = new Background(TICK, this::sendWhatIsDue);
  }

  void setRate(int perSecond) {
    rates.put(Instant.now(), perSecond);
  }

  /** The lowest rate that has held at any time from then until now. */
  int lowestRateSince(Instant then) {
    return Collections.min(rates.tailMap(rates.floorKey(then)).values());
  }

  /** Stops, and returns how many records the topic holds. */
  int finish() {
    close();
    if (acknowledged.get() != sent) {
      throw new IllegalStateException("Kafka took " + acknowledged + " records of " + sent);
    }
    return sent;
  }

  @Override
  public void close() {
    ticks.close();
    producer.close();
  }

  private void sendWhatIsDue() {
    long now = System.nanoTime();
    due += rates.lastEntry().getValue() * (now - tickedAt) / 1e9;
    tickedAt = now;
    for (; sent < due; sent++) {
      Event event = new Event(sent, System.currentTimeMillis(), keys.nextInt(KEYS));
      String name = topic.getPath().substring(1);
      var unused =
          producer.send(
              new ProducerRecord<>(name, sent % partitions, null, event.toMessage()),
              (where, failure) -> acknowledged.addAndGet(failure == null ? 1 : 0));
    }
  }
}
