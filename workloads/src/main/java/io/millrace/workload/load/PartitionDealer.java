package io.millrace.workload.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.jspecify.annotations.Nullable;

/**
 * Deals the partitions round the readers once. From then on they are the readers' own state, which
 * Flink spreads evenly at each rescale.
 */
final class PartitionDealer implements SplitEnumerator<Partition, List<Partition>> {
  private final SplitEnumeratorContext<Partition> context;
  private final List<Partition> undealt;

  PartitionDealer(SplitEnumeratorContext<Partition> context, List<Partition> undealt) {
    this.context = context;
    this.undealt = new ArrayList<>(undealt);
  }

  @Override
  public void addReader(int reader) {
    int readers = context.currentParallelism();
    Predicate<Partition> theirs = partition -> partition.index() % readers == reader;
    List<Partition> hand = undealt.stream().filter(theirs).toList();
    if (!hand.isEmpty()) {
      undealt.removeIf(theirs);
      context.assignSplits(new SplitsAssignment<>(Map.of(reader, hand)));
    }
    context.signalNoMoreSplits(reader);
  }

  @Override
  public void addSplitsBack(List<Partition> partitions, int reader) {
    undealt.addAll(partitions);
  }

  @Override
  public List<Partition> snapshotState(long checkpoint) {
    return List.copyOf(undealt);
  }

  @Override
  public void start() {}

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {}

  @Override
  public void close() {}
}
