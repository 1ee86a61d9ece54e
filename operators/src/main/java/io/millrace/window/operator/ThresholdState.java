package io.millrace.window.operator;

import io.millrace.pack.Threshold;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a threshold's state in checkpoints. Keys are dealt anew in a rescale, so no saved state
 * fits a subtask better than another: each takes its own, or that of its index modulo their number.
 */
final class ThresholdState {
  private final ListState<byte[]> state;
  private final @Nullable Threshold threshold;

  ThresholdState(OperatorStateStore store, @Nullable Threshold threshold, int subtask)
      throws Exception {
    this.threshold = threshold;
    this.state =
        store.getUnionListState(
            new ListStateDescriptor<>(
                "millrace-threshold", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    List<byte[]> saved = new ArrayList<>();
    state.get().forEach(saved::add);
    state.clear();
    if (threshold != null && !saved.isEmpty()) {
      threshold.restore(saved.get(subtask % saved.size()));
    }
  }

  void snapshot() throws Exception {
    byte[] saved = threshold == null ? new byte[0] : threshold.save();
    state.update(saved.length == 0 ? List.of() : List.of(saved));
  }
}
