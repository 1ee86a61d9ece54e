package io.millrace.workload.load;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A {@link Load} as a Flink source. It uses only what Flink 1.20 and 2.x share. */
final class LoadSource implements Source<Event, Partition, List<Partition>> {
  private final Load load;

  LoadSource(Load load) {
    this.load = load;
  }

  @Override
  public Boundedness getBoundedness() {
    return load.records() == Load.ENDLESS ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<Event, Partition> createReader(SourceReaderContext context) {
    return new LoadReader(load, context.metricGroup());
  }

  @Override
  public SplitEnumerator<Partition, List<Partition>> createEnumerator(
      SplitEnumeratorContext<Partition> context) {
    long start = requireNonNullElseGet(load.start(), Instant::now).toEpochMilli();
    return new PartitionDealer(
        context,
        IntStream.range(0, load.partitions())
            .mapToObj(index -> new Partition(index, load.partitions(), start, 0))
            .toList());
  }

  @Override
  public SplitEnumerator<Partition, List<Partition>> restoreEnumerator(
      SplitEnumeratorContext<Partition> context, List<Partition> undealt) {
    return new PartitionDealer(context, undealt);
  }

  @Override
  public SimpleVersionedSerializer<Partition> getSplitSerializer() {
    return new PartitionFormat.Single();
  }

  @Override
  public SimpleVersionedSerializer<List<Partition>> getEnumeratorCheckpointSerializer() {
    return new PartitionFormat();
  }
}
