package io.millrace.split.route;

import java.util.BitSet;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.io.network.api.writer.ResultPartitionWriter;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.tasks.StreamTask;

/**
 * The subtasks behind a {@code keyBy}, and the hash codes that lead to each. Flink can redistribute
 * keyed records that were in flight at an unaligned checkpoint, which it cannot do for a custom
 * partitioner.
 *
 * <p>A synthetic key is a pair of an id and a salt. The salt adds to the pair's hash code, so one
 * can be found for any destination. A salt that aims at a <em>lane</em> holds for this run alone;
 * one that aims at a <em>key group</em> holds for as long as the state does.
 */
public final class Lanes {
  private final int count;
  private final int[] hashOfGroup;

  public Lanes(int count, int keyGroups) {
    this.count = count;
    this.hashOfGroup = new int[keyGroups];
    BitSet found = new BitSet(keyGroups);
    for (int hash = 0, missing = keyGroups; missing > 0; hash++) {
      int group = KeyGroupRangeAssignment.computeKeyGroupForKeyHash(hash, keyGroups);
      if (!found.get(group)) {
        found.set(group);
        hashOfGroup[group] = hash;
        missing--;
      }
    }
  }

  /**
   * The lanes behind an operator's one shuffle, as deployed. The job graph would not do: the
   * adaptive scheduler changes parallelism without it.
   */
  public static Lanes behind(AbstractStreamOperator<?> operator) {
    ClassLoader loader = operator.getUserCodeClassloader();
    StreamTask<?, ?> task = operator.getContainingTask();
    NonChainedOutput shuffle =
        operator.getOperatorConfig().getOperatorNonChainedOutputs(loader).get(0);
    int index = task.getConfiguration().getVertexNonChainedOutputs(loader).indexOf(shuffle);
    ResultPartitionWriter writer = task.getEnvironment().getWriter(index);
    return new Lanes(writer.getNumberOfSubpartitions(), writer.getNumTargetKeyGroups());
  }

  /** The hash code of a synthetic key whose salt is zero. */
  public static int hash(Object id) {
    return Tuple2.of(id, 0).hashCode();
  }

  public int count() {
    return count;
  }

  /** Where Flink sends a key with this hash code. */
  public int laneOf(int hash) {
    int group = KeyGroupRangeAssignment.computeKeyGroupForKeyHash(hash, hashOfGroup.length);
    return KeyGroupRangeAssignment.computeOperatorIndexForKeyGroup(
        hashOfGroup.length, count, group);
  }

  /** What to add to a hash code to reach a lane. */
  public int saltToLane(int hash, int lane) {
    return laneOf(hash) == lane ? 0 : saltToShare(hash, lane, count);
  }

  /** What to add to a hash code to reach the first key group of one of so many equal shares. */
  public int saltToShare(int hash, long share, long shares) {
    long group = (share * hashOfGroup.length + shares - 1) / shares;
    return hashOfGroup[(int) Math.min(group, hashOfGroup.length - 1)] - hash;
  }
}
