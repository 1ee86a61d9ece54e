package io.millrace.split.order;

import io.millrace.split.route.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.StateMigrationException;

/**
 * Emits each record as its sequence, its number and a list of itself. A sequence that a rescale has
 * left behind gets a last, empty entry with its number complemented, so that the merger can forget
 * it.
 */
public final class Numberer<T> extends Splitter<T, Tuple3<Long, Long, List<T>>> {
  /** The format of this state and of the merger's. */
  private static final long VERSION = 1;

  /** Entries of the version, a sequence and its next number. */
  private transient ListState<long[]> state;

  private transient List<long[]> ended;
  private transient long sequence;
  private transient long next;

  @SuppressWarnings("NullAway.Init") // initializeState() sets the transient fields.
  public Numberer() {}

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    TaskInfo task = getRuntimeContext().getTaskInfo();
    // Union state would stop checkpoints once one subtask of a source had finished.
    state =
        context
            .getOperatorStateStore()
            .getListState(
                new ListStateDescriptor<>(
                    "millrace-sequences", PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO));
    ended = new ArrayList<>();
    sequence = Sequence.begin(task);
    for (long[] entry : state.get()) {
      if (entry[0] != VERSION) {
        throw new StateMigrationException(
            "The savepoint's ordered map is in format %d, and this release of Millrace reads format %d. Use a later release."
                .formatted(entry[0], VERSION));
      }
      if (next == 0 && Sequence.belongsTo(entry[1], task)) {
        sequence = entry[1];
        next = entry[2];
      } else {
        ended.add(entry);
      }
    }
  }

  @Override
  public void processElement(StreamRecord<T> element) {
    if (!ended.isEmpty()) {
      ended.forEach(entry -> emit(Tuple3.of(entry[1], ~entry[2], List.of()), element));
      ended.clear();
    }
    emit(Tuple3.of(sequence, next++, Collections.singletonList(element.getValue())), element);
  }

  @Override
  public OperatorSnapshotFutures snapshotState(
      long id, long time, CheckpointOptions options, CheckpointStreamFactory storage)
      throws Exception {
    state.clear();
    if (Sequence.outlives(options)) {
      state.addAll(ended);
      if (next > 0) {
        state.add(new long[] {VERSION, sequence, next});
      }
    }
    return super.snapshotState(id, time, options, storage);
  }
}
