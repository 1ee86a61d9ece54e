package io.millrace.bench.windows;

import io.millrace.window.Aggregates;
import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Traffic;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple3;

/**
 * A type of event, and how the engines read it.
 *
 * @param keyField the name that SQL knows the key by
 */
record Shape<T, K>(
    TypeInformation<T> type,
    TypeInformation<K> keyType,
    Maker<T> maker,
    KeyOf<T, K> key,
    Aggregates.ToLong<T> value,
    Aggregates.ToLong<T> time,
    String keyField,
    String valueField)
    implements Serializable {

  interface Maker<T> extends Serializable {
    T make(long key, long value, long time);
  }

  interface KeyOf<T, K> extends KeySelector<T, K> {
    @Override
    K getKey(T event);
  }

  /** The POJO of the variant with string keys. */
  public static final class Reading {
    public String sensor = "";
    public long amount;
    public long millis;
  }

  static final Shape<Tuple3<Long, Long, Long>, Long> TUPLES =
      new Shape<>(
          Types.TUPLE(Types.LONG, Types.LONG, Types.LONG),
          Types.LONG,
          Tuple3::of,
          event -> event.f0,
          event -> event.f1,
          event -> event.f2,
          "f0",
          "f1");

  static final Shape<Reading, String> POJOS =
      new Shape<>(
          Types.POJO(Reading.class),
          Types.STRING,
          Shape::reading,
          event -> event.sensor,
          event -> event.amount,
          event -> event.millis,
          "sensor",
          "amount");

  static final Shape<Report, Integer> REPORTS =
      new Shape<>(
          Types.POJO(Report.class),
          Types.INT,
          Shape::report,
          event -> event.vehicle,
          event -> event.speed,
          event -> 1000L * event.time,
          "vehicle",
          "speed");

  static Shape<?, ?> of(Workload workload) {
    return switch (workload) {
      case W1_STRINGS -> POJOS;
      case LINEAR_ROAD -> REPORTS;
      default -> TUPLES;
    };
  }

  private static Reading reading(long key, long value, long time) {
    Reading reading = new Reading();
    reading.sensor = "sensor-" + key;
    reading.amount = value;
    reading.millis = time;
    return reading;
  }

  /** The traffic has vehicles of its own, so only the key's seat within the second is used. */
  private static Report report(long key, long value, long time) {
    int perSecond = Workload.LINEAR_ROAD.keyCount / Traffic.REPORT_SECONDS;
    long seat = key % Workload.LINEAR_ROAD.keyCount;
    return new Traffic(1).report((int) (time / 1000), (int) (seat % perSecond));
  }
}
