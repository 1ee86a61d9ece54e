package io.millrace.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest {
  @Test
  void chainedStagesKeepResultsAndTimestamps() throws Exception {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(1);
    DataStream<Long> numbers =
        job.fromSequence(1, 2)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((n, old) -> 100 * n));
    var first = Probe.first(numbers, n -> n, (n, out) -> out.collect(n + 10), Types.LONG);
    var twice = Probe.next(first, (n, out) -> List.of(n, -n).forEach(out::collect), Types.LONG);
    var last = Probe.last(twice, (n, out) -> out.collect("n" + n), Types.STRING);

    assertThat(last.process(new WithTimestamp()).executeAndCollect(10))
        .containsExactly("n11@100", "n-11@100", "n12@200", "n-12@200");
  }

  @Property(tries = 50, seed = "1")
  void aRecordAndItsTraceAreReadByARestoredSerializer(
      @ForAll String value, @ForAll boolean sampled, @ForAll long id) throws IOException {
    TracedSerializer<String> serializer = new TracedSerializer<>(StringSerializer.INSTANCE);
    Trace trace = sampled ? new Trace(id, 2, 3, 4) : null;
    DataOutputSerializer out = new DataOutputSerializer(64);
    TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
    serializer.serialize(new Traced<>(value, trace), out);

    DataInputDeserializer in = new DataInputDeserializer(out.getCopyOfBuffer());
    TypeSerializerSnapshot<Traced<String>> format =
        TypeSerializerSnapshot.readVersionedSnapshot(in, getClass().getClassLoader());
    Traced<String> read = format.restoreSerializer().deserialize(in);

    assertThat(read.value()).isEqualTo(value);
    assertThat(read.trace()).isEqualTo(trace);
  }

  @ParameterizedTest
  @CsvSource({"100, 100, 100", "700, 450, 550", "200000, 450, 550"})
  void aboutFiveHundredRecordsASecondAreTraced(int rate, int fewest, int most) {
    Sampler sampler = new Sampler();
    SplittableRandom random = new SplittableRandom(1);
    int inLastFourSeconds = 0;
    for (long record = 0; record < 5L * rate; record++) {
      if (sampler.picks()) {
        sampler.planNext(record * 1_000_000_000 / rate, random);
        inLastFourSeconds += record >= rate ? 1 : 0;
      }
    }

    assertThat(inLastFourSeconds / 4).isBetween(fewest, most);
  }

  @Test
  void aFloodIsNotTracedWholeWhileItsRateIsStillUnknown() {
    Sampler sampler = new Sampler();
    SplittableRandom random = new SplittableRandom(1);
    int traced = 0;
    for (long record = 0; record < 250_000; record++) {
      if (sampler.picks()) {
        sampler.planNext(record * 1000, random);
        traced++;
      }
    }

    assertThat(traced).isLessThan(3000);
  }

  @Test
  void aPercentileIsOfRecentTracesOnly() {
    RecentDelays delays = new RecentDelays();
    long now = 100_000_000;
    delays.add(0, now - 4_000_000);
    for (int delay = 1; delay <= 100; delay++) {
      delays.add(now - delay, now);
    }

    assertThat(delays.percentile(95, now)).isEqualTo(95);
    assertThat(delays.percentile(95, now + 4_000_000)).isEqualTo(RecentDelays.NONE);
  }

  private static final class WithTimestamp extends ProcessFunction<String, String> {
    @Override
    public void processElement(String value, Context context, Collector<String> out) {
      out.collect(value + "@" + context.timestamp());
    }
  }
}
