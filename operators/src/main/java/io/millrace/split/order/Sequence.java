package io.millrace.split.order;

import io.millrace.split.route.Lanes;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;

/**
 * The ids of sequences. A sequence is what one input subtask emits until a restore, or for as long
 * as it keeps its place and is restored from unaligned checkpoints. Its id holds that subtask and
 * parallelism, below 32 random bits.
 */
final class Sequence {
  private static final int FIELD_BITS = 16;
  private static final int FIELD = (1 << FIELD_BITS) - 1;

  private Sequence() {}

  /**
   * Whether a sequence has to go on after a restore, because the barrier may overtake its records.
   * Otherwise they all precede the snapshot, nothing is stored, and new sequences begin.
   */
  static boolean outlives(CheckpointOptions snapshot) {
    return snapshot.isUnalignedCheckpoint()
        || snapshot.isTimeoutable()
        || snapshot.getAlignment() == CheckpointOptions.AlignmentType.FORCED_ALIGNED;
  }

  static long begin(TaskInfo task) {
    return ((long) ThreadLocalRandom.current().nextInt() << Integer.SIZE) | place(task);
  }

  static boolean belongsTo(long id, TaskInfo task) {
    return (int) id == (int) place(task);
  }

  /**
   * Leads to a key group that never changes: at the input's parallelism, one of the same subtask.
   */
  static int salt(long id, Lanes mergers) {
    return mergers.saltToShare(Lanes.hash(id), id & FIELD, (id >>> FIELD_BITS) & FIELD);
  }

  private static long place(TaskInfo task) {
    return ((long) task.getNumberOfParallelSubtasks() << FIELD_BITS) | task.getIndexOfThisSubtask();
  }
}
