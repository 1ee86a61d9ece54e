package io.millrace.window;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.LongValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Under RocksDB, with more keys than the cache holds. */
class BeyondTheHeapTest {
  private static final Kind<Tuple3<Long, Long, String>, Long> KIND = Kind.TUPLE;
  private static final int KEYS = 10;
  private static final AtomicLong WRITES = new AtomicLong();

  /** A record that counts how often it is serialized. */
  public static final class Counted extends LongValue {
    @Override
    public void write(DataOutputView out) throws IOException {
      WRITES.incrementAndGet();
      super.write(out);
    }
  }

  @Test
  void onlyTheCacheIsOnTheHeap() throws Exception {
    var windows = Windows.tumbling(KIND.stream(), ofMillis(10)).cacheBytes(10_000);
    Rig rig = underRocksDb(Usage.APPLY.on(windows, KIND));

    for (int key = 0; key < 2000; key++) {
      rig.record(KIND.maker().make(key, key), 0);
    }

    assertThat(rig.gauge("windowStateBytes")).isLessThanOrEqualTo(10_000);
    rig.watermark(10);
    assertThat(rig.takeOutput()).hasSize(2000);
    rig.close();
  }

  @Test
  void firingWritesNothingBack() throws Exception {
    var keyed =
        StreamExecutionEnvironment.getExecutionEnvironment()
            .fromSequence(0, 0)
            .map(number -> new Counted(), Types.VALUE(Counted.class))
            .keyBy(Counted::getValue);
    var windows = Windows.sliding(keyed, ofMillis(100), ofMillis(1)).cacheBytes(0);
    Rig rig = underRocksDb(windows.reduce((first, second) -> first, new Usage.Show<>()));
    WRITES.set(0);

    for (int key = 0; key < KEYS; key++) {
      Counted record = new Counted();
      record.setValue(key);
      rig.record(record, 0);
    }
    rig.watermark(50);

    assertThat(rig.takeOutput()).hasSize(51 * KEYS);
    assertThat(WRITES).as("once for each key but the one in the cache").hasValue(KEYS - 1);
    rig.close();
  }

  @Test
  void aWindowFiresOnceWhenAnEarlierOneIsOpenedAfterIt() throws Exception {
    Rig rig = underRocksDb(totals());

    for (int time : new int[] {25, 5}) {
      for (int key = 0; key < KEYS; key++) {
        rig.record(KIND.maker().make(key, 0), time);
      }
    }
    rig.watermark(100);

    assertThat(rig.takeOutput()).hasSize(5 * KEYS).doesNotHaveDuplicates();
    rig.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"HEAP", "ROCKSDB"})
  void aRestoreFiresNoWindowAgainThatWasNotWrittenBack(Backend target) throws Exception {
    Rig before = underRocksDb(totals());
    for (int key = 0; key < KEYS; key++) {
      before.record(KIND.maker().make(key, 0), 5);
    }
    before.watermark(19);
    Rig after = new Rig(totals(), target, false, 2, before.savepoint());
    before.close();

    after.watermark(100);

    assertThat(after.takeOutput()).hasSize(KEYS).allMatch(line -> line.endsWith("@29"));
    after.close();
  }

  private static DataStream<String> totals() {
    return Windows.sliding(KIND.stream(), ofMillis(30), ofMillis(10))
        .cacheBytes(0)
        .aggregate(new Usage.SumAndMax<>(KIND), new Usage.Show<>());
  }

  private static Rig underRocksDb(DataStream<?> results) throws Exception {
    return new Rig(results, Backend.ROCKSDB, false, 1, null);
  }
}
