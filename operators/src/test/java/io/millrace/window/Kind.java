package io.millrace.window;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * A type of record for the tests, made from a key and a number.
 *
 * @param number recovers the number
 */
record Kind<T, K>(
    TypeInformation<T> type,
    TypeInformation<K> keyType,
    Maker<T> maker,
    KeySelector<T, K> key,
    Aggregates.ToLong<T> number)
    implements Serializable {

  interface Maker<T> extends Serializable {
    T make(int key, long number);
  }

  /** A POJO with private fields, primitives of several widths and a field that may be null. */
  public static class Reading {
    public String sensor;
    public long number;
    public float level;
    public Short spare;
    private boolean even;

    public boolean isEven() {
      return even;
    }

    public void setEven(boolean even) {
      this.even = even;
    }

    @Override
    public String toString() {
      return Arrays.asList(sensor, number, level, spare, even, getClass().getName()).toString();
    }
  }

  /** A subclass, which columns cannot hold. */
  public static class OddReading extends Reading {}

  /** A Java record whose components are not in alphabetical order. */
  public record Trade(long volume, int account, Tuple2<Double, String> detail) {}

  /** Falls to Kryo. */
  static final class Opaque {
    final int key;
    final long number;

    Opaque(int key, long number) {
      this.key = key;
      this.number = number;
    }

    @Override
    public String toString() {
      return key + "/" + number;
    }
  }

  static final Kind<Tuple3<Long, Long, String>, Long> TUPLE =
      new Kind<>(
          Types.TUPLE(Types.LONG, Types.LONG, Types.STRING),
          Types.LONG,
          (key, number) -> Tuple3.of((long) key, number, note(number)),
          tuple -> tuple.f0,
          tuple -> tuple.f1);

  static final Kind<Reading, String> POJO =
      new Kind<>(
          Types.POJO(Reading.class),
          Types.STRING,
          Kind::reading,
          reading -> reading.sensor,
          reading -> reading.number);

  static final Kind<Trade, Integer> RECORD =
      new Kind<>(
          TypeInformation.of(Trade.class),
          Types.INT,
          (key, number) -> new Trade(number, key, Tuple2.of(number / 7.0, note(number))),
          Trade::account,
          Trade::volume);

  static final Kind<Row, Tuple2<Integer, String>> ROW =
      new Kind<>(
          Types.ROW(Types.INT, Types.LONG, Types.STRING),
          Types.TUPLE(Types.INT, Types.STRING),
          (key, number) ->
              Row.ofKind(
                  number % 17 == 0 ? RowKind.DELETE : RowKind.INSERT, key, number, note(number)),
          row -> Tuple2.of(row.<Integer>getFieldAs(0), "key"),
          row -> row.<Long>getFieldAs(1));

  static final Kind<Opaque, Integer> KRYO =
      new Kind<>(
          Types.GENERIC(Opaque.class),
          Types.INT,
          Opaque::new,
          opaque -> opaque.key,
          opaque -> opaque.number);

  static final List<Kind<?, ?>> ALL = List.of(TUPLE, POJO, RECORD, ROW, KRYO);

  /** A keyed stream of this kind, which is never run. */
  KeyedStream<T, K> stream() {
    return StreamExecutionEnvironment.getExecutionEnvironment()
        .fromSequence(0, 0)
        .map(number -> maker.make(0, number), type)
        .keyBy(key, keyType);
  }

  /** All that a record holds, as text. */
  static String show(Object record) {
    return record instanceof Row row
        ? row.getKind() + " " + row.getField(0) + " " + row.getField(1) + " " + row.getField(2)
        : String.valueOf(record);
  }

  @Override
  public String toString() {
    return type.getTypeClass().getSimpleName();
  }

  private static String note(long number) {
    return number % 3 == 0 ? null : "né" + number % 5;
  }

  private static Reading reading(int key, long number) {
    Reading reading = number % 23 == 0 ? new OddReading() : new Reading();
    reading.sensor = "sensor-" + key;
    reading.number = number;
    reading.level = number % 11 == 0 ? Float.NaN : number / 3f;
    reading.spare = number % 2 == 0 ? null : Short.valueOf((short) number);
    reading.setEven(number % 2 == 0);
    return reading;
  }
}
