package io.millrace.workload.load;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.SourceSplit;

/**
 * A position in one of {@code count} partitions, which holds every {@code count}-th record.
 *
 * @param startMillis when the load began, in epoch milliseconds
 * @param offset how many of this partition's records have been read
 */
public record Partition(int index, int count, long startMillis, long offset)
    implements SourceSplit {
  public static List<Partition> allUnread(int count, long startMillis) {
    return IntStream.range(0, count)
        .mapToObj(index -> new Partition(index, count, startMillis, 0))
        .toList();
  }

  @Override
  public String splitId() {
    return Integer.toString(index);
  }
}
