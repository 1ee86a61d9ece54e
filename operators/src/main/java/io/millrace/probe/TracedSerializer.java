package io.millrace.probe;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Writes whether there is a trace, then the trace, then the record in its own format. */
final class TracedSerializer<T> extends TypeSerializer<Traced<T>> {
  private static final long serialVersionUID = 1;

  private final TypeSerializer<T> values;

  TracedSerializer(TypeSerializer<T> values) {
    this.values = values;
  }

  @Override
  public void serialize(Traced<T> record, DataOutputView out) throws IOException {
    Trace trace = record.trace();
    out.writeBoolean(trace != null);
    if (trace != null) {
      out.writeLong(trace.id());
      out.writeLong(trace.arrivedMicros());
      out.writeLong(trace.sentMicros());
      out.writeInt(trace.sender());
    }
    values.serialize(record.value(), out);
  }

  @Override
  public Traced<T> deserialize(DataInputView in) throws IOException {
    Trace trace =
        in.readBoolean()
            ? new Trace(in.readLong(), in.readLong(), in.readLong(), in.readInt())
            : null;
    return new Traced<>(values.deserialize(in), trace);
  }

  @Override
  public Traced<T> deserialize(Traced<T> reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public Traced<T> copy(Traced<T> from) {
    return new Traced<>(values.copy(from.value()), from.trace());
  }

  @Override
  public Traced<T> copy(Traced<T> from, Traced<T> reuse) {
    return copy(from);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public Traced<T> createInstance() {
    return new Traced<>(values.createInstance(), null);
  }

  @Override
  public TypeSerializer<Traced<T>> duplicate() {
    return new TracedSerializer<>(values.duplicate());
  }

  @Override
  public boolean isImmutableType() {
    return values.isImmutableType();
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TracedSerializer<?> serializer && values.equals(serializer.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public TypeSerializerSnapshot<Traced<T>> snapshotConfiguration() {
    return new Format<>(this);
  }

  /** The version of the format, for a job that keeps traced records in its state. */
  public static final class Format<T>
      extends CompositeTypeSerializerSnapshot<Traced<T>, TracedSerializer<T>> {
    /** For Flink, which reads the rest from the savepoint. */
    public Format() {}

    Format(TracedSerializer<T> serializer) {
      super(serializer);
    }

    @Override
    protected int getCurrentOuterSnapshotVersion() {
      return 1;
    }

    @Override
    protected TypeSerializer<?>[] getNestedSerializers(TracedSerializer<T> outer) {
      return new TypeSerializer<?>[] {outer.values};
    }

    @Override
    @SuppressWarnings("unchecked") // It is the one that getNestedSerializers gave.
    protected TracedSerializer<T> createOuterSerializerWithNestedSerializers(
        TypeSerializer<?>[] nested) {
      return new TracedSerializer<>((TypeSerializer<T>) nested[0]);
    }
  }
}
