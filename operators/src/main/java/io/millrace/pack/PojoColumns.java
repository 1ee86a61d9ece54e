package io.millrace.pack;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.stream.Stream;
import org.apache.flink.core.memory.DataInputView;
import org.jspecify.annotations.Nullable;

/** POJOs and Java records, by field. */
final class PojoColumns extends FieldColumns {
  private final Class<?> type;
  private final Field[] members;
  private final Constructor<?> constructor;

  /** Takes a Java record's members in the order of its components. */
  PojoColumns(Class<?> type, Field[] members, Column[] fields, Column whole) {
    super(fields, whole);
    this.type = type;
    this.members = members;
    Stream<Field> parameters = type.isRecord() ? Stream.of(members) : Stream.empty();
    try {
      constructor =
          type.getDeclaredConstructor(parameters.map(Field::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(type + " lacks the constructor that a POJO needs.", e);
    }
    constructor.setAccessible(true);
    Field.setAccessible(members, true);
  }

  @Override
  boolean fits(Object value) {
    return value.getClass() == type;
  }

  @Override
  @Nullable Object get(Object value, int field) throws IllegalAccessException {
    return members[field].get(value);
  }

  @Override
  String label(int field) {
    return members[field].getName() + " ";
  }

  @Override
  Object[] assemble(int count, DataInputView in) throws IOException, ReflectiveOperationException {
    Object[] values = new Object[count];
    if (type.isRecord()) {
      Object[][] rows = readRows(count, in);
      for (int i = 0; i < count; i++) {
        values[i] = constructor.newInstance(rows[i]);
      }
      return values;
    }
    for (int i = 0; i < count; i++) {
      values[i] = constructor.newInstance();
    }
    for (int field = 0; field < fields.length; field++) {
      if (fields[field] instanceof Scalar primitive) {
        primitive.readInto(members[field], values, in);
      } else {
        Object[] column = fields[field].read(count, in);
        for (int i = 0; i < count; i++) {
          members[field].set(values[i], column[i]);
        }
      }
    }
    return values;
  }
}
