package io.millrace.bench.windows;

import java.time.Duration;
import java.util.SplittableRandom;

/** A workload's events, the same for every engine, with a watermark every 200 ms of event time. */
final class Script<T> {
  /** One watermark before the end of a window, so that even the slowest engine has results. */
  static final long START = Duration.ofHours(1).toMillis() - 200;

  private static final long WATERMARK_MILLIS = 200;

  private final Workload workload;
  private final Shape<T, ?> shape;
  private final SplittableRandom random = new SplittableRandom(1);
  private final byte[] reportsLeft;
  private final short[] trips;
  private long events;
  private long now = START;
  private long nextWatermark = START + WATERMARK_MILLIS;

  Script(Workload workload, Shape<T, ?> shape) {
    this.workload = workload;
    this.shape = shape;
    this.reportsLeft = new byte[workload.keyCount];
    this.trips = new short[workload.keyCount];
    for (int seat = 0; seat < reportsLeft.length; seat++) {
      reportsLeft[seat] = (byte) (1 + random.nextInt(Math.max(tripLength(), tripLength())));
    }
  }

  boolean isWatermarkDue() {
    return now >= nextWatermark;
  }

  long nextWatermark() {
    long watermark = nextWatermark - 1 - workload.disorderMillis();
    nextWatermark += WATERMARK_MILLIS;
    return watermark;
  }

  T nextEvent() {
    int disorder = workload.disorderMillis();
    long time = disorder == 0 ? now : now - random.nextInt(disorder);
    T event = shape.maker().make(nextKey(), random.nextInt(1_000_000), time);
    now = START + ++events * 30_000 / workload.eventsPerThirtySeconds();
    return event;
  }

  long events() {
    return events;
  }

  /** The event time that has passed. */
  Duration elapsed() {
    return Duration.ofMillis(now - START);
  }

  private long nextKey() {
    if (workload.keys == Workload.Keys.RANDOM) {
      return random.nextInt(workload.keyCount);
    }
    int seat = (int) (events % workload.keyCount);
    if (reportsLeft[seat]-- == 0) {
      reportsLeft[seat] = (byte) (tripLength() - 1);
      trips[seat]++;
    }
    return seat + (long) trips[seat] * workload.keyCount;
  }

  private int tripLength() {
    return 10 + random.nextInt(51);
  }
}
