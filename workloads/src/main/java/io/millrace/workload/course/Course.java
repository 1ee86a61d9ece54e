package io.millrace.workload.course;

import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import io.millrace.agent.train.Sample;
import io.millrace.agent.train.Subject;
import io.millrace.pack.Threshold;
import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Stops;
import io.millrace.workload.linearroad.Traffic;
import io.millrace.workload.load.Rate;
import io.millrace.workload.sawtooth.Reading;
import io.millrace.workload.sawtooth.Readings;
import io.millrace.workload.sawtooth.Squares;
import io.millrace.workload.sawtooth.Teeth;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;

/**
 * A workload as the poster runs it, with every window computed from its records, at three loads.
 *
 * @param windows adds the workload's windows to its records
 * @param loads the rate of each level
 */
public record Course<T>(
    String name,
    TypeInformation<T> type,
    BiFunction<DataStream<T>, Threshold, DataStream<?>> windows,
    Map<Level, Teeth> loads,
    Maker<T> maker) {
  /** The latency bound of every course and level. */
  public static final Duration BOUND = Duration.ofMillis(500);

  /** Linear Road's own data climbs to 1,700 reports a second in three hours. */
  public static final Course<Report> LINEAR_ROAD =
      new Course<>(
          "linear-road",
          Types.POJO(Report.class),
          Stops::recounted,
          Map.of(
              Level.POSTER, new Teeth(100, 1699, 1700, Duration.ofHours(3), Duration.ofHours(3)),
              Level.HIGH, new Teeth(1000, 14_000, 20_000, ofMinutes(20), ofMinutes(30)),
              Level.HIGHER, new Teeth(1000, 20_000, 28_000, ofMinutes(20), ofMinutes(30))),
          (seed, scale, time, number, rank) -> new Traffic(seed).report((int) (time / 1000), rank));

  public static final Course<Reading> SAWTOOTH =
      new Course<>(
          "sawtooth",
          Types.POJO(Reading.class),
          Squares::of,
          Map.of(
              Level.POSTER, Teeth.POSTER,
              Level.HIGH, new Teeth(1000, 5000, 60_000, ofMinutes(3), ofMinutes(5)),
              Level.HIGHER, new Teeth(1000, 5000, 80_000, ofMinutes(3), ofMinutes(5))),
          (seed, scale, time, number, rank) ->
              new Readings(seed, Math.min(scale, 100)).reading(number, time));

  public static final List<Course<?>> ALL = List.of(LINEAR_ROAD, SAWTOOTH);

  /** Makes the records of a load that has been thinned. */
  public interface Maker<T> {
    /**
     * Makes one.
     *
     * @param scale how many records it stands for
     * @param number its place in the load
     * @param rank its place in its second
     */
    T make(long seed, double scale, long time, long number, int rank);
  }

  /** The course of a workload. */
  public static Course<?> named(String name) {
    return ALL.stream()
        .filter(course -> course.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no workload '%s' with windows to pack; choose from: %s."
                        .formatted(
                            name, String.join(", ", ALL.stream().map(Course::name).toList()))));
  }

  /** The windows at one of these levels, which each stretch's seed chooses. */
  public Subject<T> at(List<Level> levels) {
    Sample<T> sample =
        (seed, window, length, records) ->
            sample(levels.get(Math.floorMod(seed, levels.size())))
                .draw(seed, window, length, records);
    return Subject.of(type, sample, input -> windows.apply(input, Threshold.fixed(Duration.ZERO)));
  }

  /** The rate of a level and a seed, for at least so long. */
  public Rate rate(Level level, long seed, Duration span) {
    return teeth(level).rate(seed, span);
  }

  private Teeth teeth(Level level) {
    return requireNonNull(loads.get(level));
  }

  /** Stretches that begin at a random point of a seed's teeth. */
  private Sample<T> sample(Level level) {
    return (seed, window, length, records) -> {
      long start =
          window.toSeconds()
              + new SplittableRandom(~seed).nextLong(teeth(level).longest().toSeconds());
      Rate rate = rate(level, seed, length.plusSeconds(start));
      return Thinned.stretch(maker, seed, rate, start, window, length, records);
    };
  }
}
