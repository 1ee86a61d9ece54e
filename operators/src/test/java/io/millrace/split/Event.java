package io.millrace.split;

import java.io.Serializable;
import java.util.SplittableRandom;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A record of random input. One key has 40% of the records, and another takes over every 3,000. */
public record Event(int key, long time, long number) {
  private static final int DISORDER = 60;

  /** What the records of one test look like. */
  record Input(long seed, int records, boolean someLate) implements Serializable {
    Event event(long number) {
      SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number);
      int key = random.nextInt(10) < 4 ? (int) (number / 3000) : random.nextInt(200);
      int behind = someLate && random.nextInt(20) == 0 ? 1000 : DISORDER;
      return new Event(key, clock(number) - random.nextInt(behind), number);
    }

    /** From one subtask, with watermarks that depend on the records alone. */
    DataStream<Event> on(StreamExecutionEnvironment job) {
      return job.fromSequence(0, records - 1)
          .setParallelism(1)
          .map(number -> event(Pace.atSource(number)), TypeInformation.of(Event.class))
          .setParallelism(1)
          .assignTimestampsAndWatermarks(
              WatermarkStrategy.<Event>forGenerator(context -> new EveryFifty())
                  .withTimestampAssigner((event, unused) -> event.time()));
    }
  }

  /** Starts before 1970, and now and then jumps over whole windows. */
  private static long clock(long number) {
    return number - 1000 + number / 2500 * 1700;
  }

  private static final class EveryFifty implements WatermarkGenerator<Event> {
    @Override
    public void onEvent(Event event, long timestamp, WatermarkOutput out) {
      if (event.number() % 50 == 0) {
        out.emitWatermark(new Watermark(clock(event.number()) - DISORDER));
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput out) {}
  }
}
