package io.millrace.workload.load;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Instant;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;

/** A {@link Load} that is generated where it is read. */
final class LoadSource extends PartitionedSource {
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
  protected List<Partition> beginning() {
    long start = requireNonNullElseGet(load.start(), Instant::now).toEpochMilli();
    return Partition.allUnread(load.partitions(), start);
  }
}
