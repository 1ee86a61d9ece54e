package io.millrace.workload.sawtooth;

import io.millrace.workload.load.Load;
import java.io.Serializable;
import java.util.SplittableRandom;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Readings whose keys are Gaussian, with a mean from 50 to 50,000 and a deviation from 10 to 100
 * that are drawn anew every 120 to 180 s. A reading is a function of its number and its time, so
 * any subtask can make any of them.
 *
 * @param narrowing what the deviation is divided by, for a sample with fewer keys
 */
public record Readings(long seed, double narrowing) implements Serializable {
  private static final long GENERATION_MILLIS = 150_000;
  private static final long MOST_DELAY_MILLIS = 30_000;
  private static final int VALUES = 10_000;

  /** One reading for each of the load's records, at the time that it falls due. */
  public static DataStream<Reading> generated(StreamExecutionEnvironment job, Load load) {
    Readings readings = new Readings(load.seed(), 1);
    return load.addTo(job, "readings")
        .map(
            event -> readings.reading(event.sequence(), event.dueMillis()),
            Types.POJO(Reading.class))
        .name("read")
        .uid("read");
  }

  public Reading reading(long number, long time) {
    long generation = Math.floorDiv(time, GENERATION_MILLIS);
    SplittableRandom keys = random(~generation);
    if (keys.nextLong(MOST_DELAY_MILLIS) > Math.floorMod(time, GENERATION_MILLIS)) {
      keys = random(~(generation - 1));
      keys.nextLong(MOST_DELAY_MILLIS);
    }
    int mean = keys.nextInt(50, 50_001);
    double deviation = keys.nextDouble(10, 100) / narrowing;
    SplittableRandom random = random(number);
    Reading reading = new Reading();
    reading.time = time;
    reading.key = mean + (int) Math.round(deviation * random.nextGaussian());
    reading.value = random.nextInt(VALUES);
    return reading;
  }

  private SplittableRandom random(long what) {
    return new SplittableRandom(what + (seed << 40) + (seed >>> 24));
  }
}
