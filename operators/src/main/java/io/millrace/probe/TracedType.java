package io.millrace.probe;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The type of {@link Traced} records. */
final class TracedType<T> extends TypeInformation<Traced<T>> {
  private static final long serialVersionUID = 1;

  private final TypeInformation<T> values;

  TracedType(TypeInformation<T> values) {
    this.values = values;
  }

  @Override
  public TypeSerializer<Traced<T>> createSerializer(SerializerConfig config) {
    return new TracedSerializer<>(values.createSerializer(config));
  }

  @Override
  @SuppressWarnings("unchecked") // A class literal cannot name its type argument.
  public Class<Traced<T>> getTypeClass() {
    return (Class<Traced<T>>) (Class<?>) Traced.class;
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof TracedType;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TracedType<?> type && values.equals(type.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return "Traced<" + values + ">";
  }
}
