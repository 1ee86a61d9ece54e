package io.millrace.bench.autopilot.jobs;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/**
 * Notes when each record was due and when it arrived. The notes stay in this JVM's memory and out
 * of Flink's metrics, where a controller could read them, so only one job may run at a time.
 */
public final class DelaySink implements Sink<Long> {
  /** One record at the sink, in epoch milliseconds. */
  public record Delivery(long dueMillis, long arrivedMillis) {}

  private static final Queue<Delivery> DELIVERIES = new ConcurrentLinkedQueue<>();

  public static void forget() {
    DELIVERIES.clear();
  }

  public static List<Delivery> deliveries() {
    return List.copyOf(DELIVERIES);
  }

  @Override
  public SinkWriter<Long> createWriter(WriterInitContext context) {
    return new SinkWriter<>() {
      @Override
      public void write(Long dueMillis, Context context) {
        DELIVERIES.add(new Delivery(dueMillis, System.currentTimeMillis()));
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {}
    };
  }
}
