package io.millrace.agent.train;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** A user's records. A stretch is a random span of them, and a random choice of their keys. */
final class Recording<T> implements Sample<T> {
  private final List<List<StreamRecord<T>>> keys;
  private final long total;
  private final long first;
  private final long last;

  Recording(List<T> records, ToLongFunction<T> timestamp, Function<T, ?> key) {
    checkArgument(!records.isEmpty(), "The sample has no records.");
    Map<Object, List<StreamRecord<T>>> byKey = new LinkedHashMap<>();
    for (T record : records) {
      byKey
          .computeIfAbsent(key.apply(record), unused -> new ArrayList<>())
          .add(new StreamRecord<>(record, timestamp.applyAsLong(record)));
    }
    keys = List.copyOf(byKey.values());
    total = records.size();
    first = records.stream().mapToLong(timestamp).min().orElseThrow();
    last = records.stream().mapToLong(timestamp).max().orElseThrow();
  }

  @Override
  public Stretch<T> draw(long seed, Duration window, Duration length, int records) {
    long size = window.toMillis();
    long needed = size + 2 * Episode.SETTLING.toMillis();
    checkArgument(
        last - first >= needed,
        "The sample spans %s s, and training needs a window and two minutes: %s s. Record more,"
            + " with timestamps in milliseconds.",
        (last - first) / 1000,
        needed / 1000);
    Random random = new Random(new SplittableRandom(seed).nextLong());
    long start =
        first + size + random.nextLong(1 + Math.max(0, last - first - size - length.toMillis()));
    List<List<StreamRecord<T>>> shuffled = new ArrayList<>(keys);
    Collections.shuffle(shuffled, random);
    double wanted = (double) records * (last - first) / size;
    List<StreamRecord<T>> chosen = new ArrayList<>();
    for (int key = 0; key < shuffled.size() && chosen.size() < wanted; key++) {
      chosen.addAll(shuffled.get(key));
    }
    double scale = (double) total / chosen.size();
    chosen.removeIf(record -> record.getTimestamp() < start - size);
    chosen.sort(Comparator.comparingLong(StreamRecord::getTimestamp));
    return new Stretch<>(chosen.iterator(), start, scale);
  }
}
