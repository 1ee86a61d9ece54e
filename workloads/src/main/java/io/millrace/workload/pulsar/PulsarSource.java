package io.millrace.workload.pulsar;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Partition;
import io.millrace.workload.load.PartitionedSource;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.pulsar.client.api.PulsarClientException;

/** Reads the partitions that a topic had when the job first started. */
final class PulsarSource extends PartitionedSource {
  private final PulsarTopic topic;
  private final List<String> partitions;
  private final String group;

  PulsarSource(PulsarTopic topic, List<String> partitions, String group) {
    this.topic = topic;
    this.partitions = partitions;
    this.group = group;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Event, Partition> createReader(SourceReaderContext context)
      throws PulsarClientException {
    return new PulsarReader(topic.connect(), partitions, group, context.metricGroup());
  }

  @Override
  protected List<Partition> beginning() {
    return Partition.allUnread(partitions.size(), Progress.NO_FEED);
  }
}
