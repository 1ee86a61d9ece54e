package io.millrace.window.state;

import static java.util.Objects.requireNonNull;

import io.millrace.window.contents.Contents;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes a cell as its length and bytes, and reads it back still {@link Encoded}. Reading thus
 * needs no user code, and nothing is decoded before the {@link Manifest} has been checked.
 * Savepoints name this class's snapshot, so neither may be renamed.
 */
public final class StoredSerializer<C> extends TypeSerializer<Stored> {
  private final transient @Nullable Supplier<Contents<?, ?, C>> source;
  private transient @Nullable Contents<?, ?, C> contents;
  private final transient DataOutputSerializer buffer = new DataOutputSerializer(256);

  /** Without a source of contents, it can handle encoded cells only. */
  StoredSerializer(@Nullable Supplier<Contents<?, ?, C>> source) {
    this.source = source;
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public StoredSerializer<C> duplicate() {
    StoredSerializer<C> duplicate = new StoredSerializer<>(source);
    duplicate.contents = source == null ? null : source.get();
    return duplicate;
  }

  @Override
  public Stored createInstance() {
    return new Encoded(new byte[0]);
  }

  @Override
  public Stored copy(Stored stored) {
    if (stored instanceof Encoded) {
      return stored;
    }
    Cell<?, C> cell = cell(stored);
    Cell<?, C> copy = new Cell<>(cell.key, cell.due, contents().copy(cell.state));
    copy.bytes = cell.bytes;
    return copy;
  }

  @Override
  public Stored copy(Stored stored, Stored reuse) {
    return copy(stored);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public void serialize(Stored stored, DataOutputView out) throws IOException {
    Encoded encoded =
        stored instanceof Encoded ready ? ready : Encoded.of(cell(stored), contents(), buffer);
    out.writeInt(encoded.bytes.length);
    out.write(encoded.bytes);
  }

  @Override
  public Stored deserialize(DataInputView in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new Encoded(bytes);
  }

  @Override
  public Stored deserialize(Stored reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredSerializer<?>;
  }

  @Override
  public int hashCode() {
    return StoredSerializer.class.getName().hashCode();
  }

  @Override
  public TypeSerializerSnapshot<Stored> snapshotConfiguration() {
    return new Snapshot(source);
  }

  private Contents<?, ?, C> contents() {
    if (contents == null) {
      contents = requireNonNull(source).get();
    }
    return contents;
  }

  @SuppressWarnings("unchecked") // One state holds the cells of one kind of contents.
  private Cell<?, C> cell(Stored stored) {
    return (Cell<?, C>) stored;
  }

  /** What a savepoint records of the serializer. */
  public static final class Snapshot extends SimpleTypeSerializerSnapshot<Stored> {
    public Snapshot() {
      this(null);
    }

    /** The heap backend writes a canonical savepoint with a serializer that it gets from here. */
    private <C> Snapshot(@Nullable Supplier<Contents<?, ?, C>> source) {
      super(() -> new StoredSerializer<>(source));
    }
  }
}
