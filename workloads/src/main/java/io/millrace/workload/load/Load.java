package io.millrace.workload.load;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * A stream of {@link Event}s that behaves like a topic which someone else writes to. Record i falls
 * due when the rate's integral reaches i, lies in partition i mod {@code partitions}, and waits
 * there until the job reads it.
 *
 * @param records how many there are in all, or {@link #ENDLESS}
 * @param start time 0 of the rate, or null for when the job first starts. A job that is restored
 *     keeps the start and the partitions of its checkpoint.
 * @param topic where another job writes these records, or null to generate them in place
 */
public record Load(
    Rate rate,
    Keys keys,
    int partitions,
    long records,
    long seed,
    @Nullable Instant start,
    @Nullable Topic topic)
    implements Serializable {
  public static final long ENDLESS = Long.MAX_VALUE;

  /** After this long, a partition or a reader without records stops holding back event time. */
  private static final Duration IDLE = Duration.ofSeconds(30);

  public Load {
    checkArgument(
        partitions >= 1 && partitions <= 32_768, "There must be from 1 to 32768 partitions.");
    checkArgument(records >= 0, "The number of records cannot be negative.");
  }

  /** An endless load over 10,000 equally frequent keys, in 12 partitions. */
  public static Load of(Rate rate) {
    return new Load(rate, new Keys.Uniform(10_000), 12, ENDLESS, 0, null, null);
  }

  public Load withKeys(Keys keys) {
    return new Load(rate, keys, partitions, records, seed, start, topic);
  }

  public Load withPartitions(int partitions) {
    return new Load(rate, keys, partitions, records, seed, start, topic);
  }

  public Load withRecords(long records) {
    return new Load(rate, keys, partitions, records, seed, start, topic);
  }

  public Load withSeed(long seed) {
    return new Load(rate, keys, partitions, records, seed, start, topic);
  }

  public Load withStart(Instant start) {
    return new Load(rate, keys, partitions, records, seed, start, topic);
  }

  /** Adds the source to a job, with due times as event time. The name is also its uid. */
  public SingleOutputStreamOperator<Event> addTo(StreamExecutionEnvironment job, String name) {
    WatermarkStrategy<Event> inOrder = WatermarkStrategy.forMonotonousTimestamps();
    if (topic == null) {
      return job.fromSource(new LoadSource(this), inOrder, name).uid(name);
    }
    return job.fromSource(
            topic.source("millrace-" + name),
            inOrder.withIdleness(IDLE),
            name,
            TypeInformation.of(Event.class))
        .uid(name);
  }
}
