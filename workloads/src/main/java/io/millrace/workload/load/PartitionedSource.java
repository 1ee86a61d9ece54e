package io.millrace.workload.load;

import java.util.List;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A source whose partitions never change. It uses only what Flink 1.20 and 2.x share. */
public abstract class PartitionedSource implements Source<Event, Partition, List<Partition>> {
  /** Where a job that is not restored begins. */
  protected abstract List<Partition> beginning();

  @Override
  public final SplitEnumerator<Partition, List<Partition>> createEnumerator(
      SplitEnumeratorContext<Partition> context) {
    return new PartitionDealer(context, beginning());
  }

  @Override
  public final SplitEnumerator<Partition, List<Partition>> restoreEnumerator(
      SplitEnumeratorContext<Partition> context, List<Partition> undealt) {
    return new PartitionDealer(context, undealt);
  }

  @Override
  public final SimpleVersionedSerializer<Partition> getSplitSerializer() {
    return new PartitionFormat.Single();
  }

  @Override
  public final SimpleVersionedSerializer<List<Partition>> getEnumeratorCheckpointSerializer() {
    return new PartitionFormat();
  }
}
