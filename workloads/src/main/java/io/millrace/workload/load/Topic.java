package io.millrace.workload.load;

import java.io.Serializable;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;

/**
 * A broker's topic that carries a load. Both methods ask the broker about it, and throw an {@link
 * IllegalArgumentException} for the user if the broker or the topic is not there.
 */
public interface Topic extends Serializable {
  /**
   * Reads each record once, and reports {@code pendingRecords}.
   *
   * @param group under which the broker keeps the position of the last checkpoint, where a job that
   *     is not restored begins
   */
  Source<Event, ?, ?> source(String group);

  /** Writes record i to partition i mod the topic's partitions. It must have one subtask. */
  Sink<Event> sink();
}
