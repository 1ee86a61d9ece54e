package io.millrace.workload.load;

import org.apache.flink.api.connector.source.SourceSplit;

/**
 * A position in one of {@code count} partitions, which holds every {@code count}-th record.
 *
 * @param startMillis when the load began, in epoch milliseconds
 * @param offset how many of this partition's records have been read
 */
record Partition(int index, int count, long startMillis, long offset) implements SourceSplit {
  @Override
  public String splitId() {
    return Integer.toString(index);
  }
}
