package io.millrace.agent.train;

import io.millrace.pack.Threshold;
import io.millrace.window.operator.DryRun;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;

/**
 * A stretch of a subject's life in simulated time. The real windows do all the work on a sample of
 * the keys, with a watermark every 200 ms. The clock moves by the service times of that work, and
 * input queues while the windows are behind. A result's latency counts from its watermark.
 *
 * @param length the time that is scored, after the windows have been filled and have settled
 * @param records about how many the windows hold of the sampled keys
 */
public record Episode<T>(
    Subject<T> subject, ServiceTimes times, Duration bound, Duration length, int records) {
  /** A job grows into its state. An episode starts with all of it, so its start is not scored. */
  public static final Duration SETTLING = Duration.ofMinutes(1);

  private static final int RECORDS = 6000;
  private static final long TICK = 200;

  public Episode(Subject<T> subject, ServiceTimes times, Duration bound, Duration length) {
    this(subject, times, bound, length, RECORDS);
  }

  /** Plays the stretch of a seed. The threshold must not have been used before. */
  public Outcome play(Threshold threshold, long seed) throws Exception {
    return play(threshold, seed, () -> false);
  }

  Outcome play(Threshold threshold, long seed, BooleanSupplier isLost) throws Exception {
    Duration whole = SETTLING.plus(length);
    Feed<T> feed = subject.feed(seed, whole, records);
    SimulatedClock clock = new SimulatedClock(times, feed.scale(), seed);
    LongAdder checksum = new LongAdder();
    Outcome outcome = Outcome.NONE;
    try (DryRun<T> run =
        subject.start(threshold, clock::timing, result -> checksum.add(Objects.hashCode(result)))) {
      // With the watermark ahead of them, the first records fill the windows and fire none.
      run.fire(feed.start() - 1);
      run.steer();
      feed.until(feed.start(), run::record);
      long latency = 0;
      long worstOfSecond = -1;
      for (long now = TICK;
          now <= whole.toMillis() && !feed.isSpent() && !isLost.getAsBoolean();
          now += TICK) {
        clock.waitUntil(now - TICK);
        feed.until(feed.start() + now, run::record);
        clock.waitUntil(now);
        if (run.fire(feed.start() + now - 1)) {
          latency = clock.elapsedNanos() - now * 1_000_000;
          worstOfSecond = Math.max(worstOfSecond, latency);
        }
        run.steer();
        if (now % 1000 == 0) {
          if (now > SETTLING.toMillis()) {
            Duration late = Duration.ofNanos(Math.max(worstOfSecond, latency));
            outcome = outcome.plus(Outcome.of(late, bound, feed.scale() * run.stateBytes()));
          }
          worstOfSecond = -1;
        }
      }
    } finally {
      threshold.close();
    }
    return outcome.plus(new Outcome(0, 0, 0, 0, checksum.sum()));
  }
}
