package io.millrace.agent.train;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * A source of input for episodes. A key's work does not depend on the other keys, so an episode
 * runs only some of them and counts each for many.
 */
@FunctionalInterface
public interface Sample<T> {
  /**
   * Draws a stretch of input. The same arguments give the same stretch.
   *
   * @param window how long its records should begin before its start, to fill the windows
   * @param length how long they should go on after its start
   * @param records about how many of them a window should hold at most
   */
  Stretch<T> draw(long seed, Duration window, Duration length, int records);

  /**
   * Some of the keys of some of the input.
   *
   * @param records in order of their timestamps
   * @param start the timestamp at which an episode begins, with the windows full
   * @param scale how many records each stands for
   */
  record Stretch<T>(Iterator<StreamRecord<T>> records, long start, double scale) {}

  /** Draws from recorded input, which must span more than a window. Its order does not matter. */
  static <T> Sample<T> of(List<T> records, ToLongFunction<T> timestamp, Function<T, ?> key) {
    return new Recording<>(records, timestamp, key);
  }

  /** The same input, from 1 to so many times as heavy: each stretch has a factor of its own. */
  default Sample<T> upTo(double times) {
    checkArgument(
        times >= 1 && times <= 1e6, "A load can be 1 to a million times as heavy, not %s.", times);
    return (seed, window, length, records) -> {
      Stretch<T> stretch = draw(seed, window, length, records);
      double factor = 1 + (times - 1) * new SplittableRandom(~seed).nextDouble();
      return new Stretch<>(stretch.records(), stretch.start(), factor * stretch.scale());
    };
  }
}
