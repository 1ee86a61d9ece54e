package io.millrace.agent.train;

import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.BiConsumerWithException;
import org.jspecify.annotations.Nullable;

/** Hands out a stretch's records by time. */
public final class Feed<T> {
  private final Sample.Stretch<T> stretch;
  private @Nullable StreamRecord<T> next;

  public Feed(Sample.Stretch<T> stretch) {
    this.stretch = stretch;
    this.next = following();
  }

  public long start() {
    return stretch.start();
  }

  public double scale() {
    return stretch.scale();
  }

  /** Passes on the records before a time, with their timestamps. */
  public void until(long time, BiConsumerWithException<T, Long, Exception> receiver)
      throws Exception {
    for (; next != null && next.getTimestamp() < time; next = following()) {
      receiver.accept(next.getValue(), next.getTimestamp());
    }
  }

  boolean isSpent() {
    return next == null;
  }

  private @Nullable StreamRecord<T> following() {
    return stretch.records().hasNext() ? stretch.records().next() : null;
  }
}
