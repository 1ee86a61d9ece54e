package io.millrace.split;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.CheckpointType;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.CheckpointStorageLocationReference;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFinalizer;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;

/** One of the operators behind a stream, run record by record. */
final class Step {
  private Step() {}

  /** Opens the operator with this name, from a snapshot unless that is null. */
  @SuppressWarnings("unchecked") // The harness moves records without looking at them.
  static OneInputStreamOperatorTestHarness<Object, Object> open(
      DataStream<?> results, String name, OperatorSubtaskState saved) throws Exception {
    var step =
        (OneInputTransformation<Object, Object>)
            results.getTransformation().getTransitivePredecessors().stream()
                .filter(it -> it.getName().equals(name))
                .findAny()
                .orElseThrow();
    OneInputStreamOperator<Object, Object> operator = InstantiationUtil.clone(step.getOperator());
    OneInputStreamOperatorTestHarness<Object, Object> harness =
        step.getStateKeySelector() == null
            ? new OneInputStreamOperatorTestHarness<>(operator)
            : new KeyedOneInputStreamOperatorTestHarness<>(
                operator,
                (KeySelector<Object, Object>) step.getStateKeySelector(),
                (TypeInformation<Object>) step.getStateKeyType());
    harness.setup(step.getOutputType().createSerializer(new SerializerConfigImpl()));
    if (saved != null) {
      harness.initializeState(saved);
    }
    harness.open();
    return harness;
  }

  static OperatorSubtaskState unalignedSnapshot(OneInputStreamOperatorTestHarness<?, ?> step)
      throws Exception {
    CheckpointOptions options =
        CheckpointOptions.unaligned(
            CheckpointType.CHECKPOINT, CheckpointStorageLocationReference.getDefault());
    return OperatorSnapshotFinalizer.create(
            step.getOperator()
                .snapshotState(1, 1, options, new MemCheckpointStreamFactory(1 << 20)))
        .getJobManagerOwnedState();
  }
}
