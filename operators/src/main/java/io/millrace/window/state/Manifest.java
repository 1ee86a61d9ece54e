package io.millrace.window.state;

import io.millrace.pack.Serializers;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.StateMigrationException;
import org.jspecify.annotations.Nullable;

/**
 * What the stored cells mean: the format's version, a description of the windows, and the
 * serializers of the user's types. State is restored only where all three agree with the job.
 *
 * <p>Serializers are matched by the order in which they are asked for, which the description fixes.
 */
public final class Manifest {
  private static final int VERSION = 1;
  private static final String REMEDY =
      " Restore the previous definition, or give the changed windows a new uid and run both under"
          + " Windows.handOver until the old ones have closed.";

  private final ListState<byte[]> state;
  private final Serializers fresh;
  private final List<TypeSerializerSnapshot<?>> restoredTypes = new ArrayList<>();
  private final List<TypeSerializer<?>> serializers = new ArrayList<>();
  private @Nullable String restoredDescription;
  private @Nullable TypeInformation<?> changedType;
  private String description = "";

  public Manifest(OperatorStateStore store, Serializers fresh, ClassLoader userCode)
      throws Exception {
    this.fresh = fresh;
    this.state =
        store.getUnionListState(
            new ListStateDescriptor<>(
                "millrace-manifest", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    for (byte[] bytes : state.get()) {
      DataInputView in = new DataInputDeserializer(bytes);
      int version = in.readInt();
      if (version != VERSION) {
        throw new StateMigrationException(
            "The savepoint's windows are in format %d, and this release of Millrace reads format %d. Use a later release."
                .formatted(version, VERSION));
      }
      restoredDescription = in.readUTF();
      for (int count = in.readInt(); count > 0; count--) {
        restoredTypes.add(TypeSerializerSnapshot.readVersionedSnapshot(in, userCode));
      }
    }
  }

  /**
   * Serializers for one instance of the contents. Each instance asks for the same types in the same
   * order, and gets serializers of its own that read the restored bytes.
   */
  public Serializers serializers() {
    return new Serializers() {
      private int next;

      @Override
      @SuppressWarnings("unchecked") // Matched by position.
      public <T> TypeSerializer<T> of(TypeInformation<T> type) {
        if (next == serializers.size()) {
          serializers.add(resolve(type, next));
        }
        return (TypeSerializer<T>) serializers.get(next++).duplicate();
      }
    };
  }

  /** Refuses restored state that other windows wrote. Call it once the contents have been made. */
  public void check(String windows) throws StateMigrationException {
    description = windows;
    if (restoredDescription != null && !restoredDescription.equals(windows)) {
      throw new StateMigrationException(
          "The savepoint holds %s, but the job now has %s.%s"
              .formatted(restoredDescription, windows, REMEDY));
    }
    if (changedType != null) {
      throw new StateMigrationException(
          "The savepoint's windows were written with another type than %s.%s"
              .formatted(changedType, REMEDY));
    }
  }

  /** Every subtask reads the manifest, so one is enough to write it. */
  public void snapshot(boolean firstSubtask) throws Exception {
    DataOutputSerializer out = new DataOutputSerializer(1024);
    out.writeInt(VERSION);
    out.writeUTF(description);
    out.writeInt(serializers.size());
    for (TypeSerializer<?> serializer : serializers) {
      TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
    }
    state.update(firstSubtask ? List.of(out.getCopyOfBuffer()) : List.of());
  }

  @SuppressWarnings("unchecked") // A snapshot of another type is found to be incompatible.
  private <T> TypeSerializer<T> resolve(TypeInformation<T> type, int position) {
    TypeSerializer<T> serializer = fresh.of(type);
    if (position >= restoredTypes.size()) {
      return serializer;
    }
    TypeSerializerSchemaCompatibility<T> verdict =
        serializer
            .snapshotConfiguration()
            .resolveSchemaCompatibility((TypeSerializerSnapshot<T>) restoredTypes.get(position));
    if (verdict.isCompatibleWithReconfiguredSerializer()) {
      return verdict.getReconfiguredSerializer();
    }
    if (!verdict.isCompatibleAsIs() && changedType == null) {
      changedType = type;
    }
    return serializer;
  }
}
