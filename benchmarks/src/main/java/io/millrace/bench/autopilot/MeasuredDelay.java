package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.DelaySink.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The true delay of a job over time: from each record's due time to its arrival at the sink. */
final class MeasuredDelay {
  private final NavigableMap<Long, List<Long>> delaysByArrival = new TreeMap<>();
  private final Instant start;

  MeasuredDelay(List<Delivery> deliveries) {
    for (Delivery delivery : deliveries) {
      delaysByArrival
          .computeIfAbsent(delivery.arrivedMillis(), millis -> new ArrayList<>())
          .add(delivery.arrivedMillis() - delivery.dueMillis());
    }
    start =
        Instant.ofEpochMilli(
            deliveries.stream().mapToLong(Delivery::dueMillis).min().orElseThrow());
  }

  /** When the load began, which is when its first record was due. */
  Instant start() {
    return start;
  }

  /** The 95th percentile in the given second of the load, unless nothing arrived in it. */
  Optional<Duration> inSecond(int second) {
    return around(start.plusSeconds(second).plusMillis(500));
  }

  /** The 95th percentile in the second that has this instant in its middle. */
  Optional<Duration> around(Instant middle) {
    return within(500, middle);
  }

  /** The 95th percentile at an instant. Over a whole second, a moving delay would show its end. */
  Optional<Duration> at(Instant instant) {
    return within(125, instant);
  }

  private Optional<Duration> within(long millis, Instant middle) {
    long at = middle.toEpochMilli();
    List<Long> delays =
        delaysByArrival.subMap(at - millis, at + millis).values().stream()
            .flatMap(List::stream)
            .sorted()
            .toList();
    if (delays.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(Duration.ofMillis(delays.get((int) Math.ceil(0.95 * delays.size()) - 1)));
  }
}
