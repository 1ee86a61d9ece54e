package io.millrace.agent.train;

import static java.util.Objects.requireNonNull;

import io.millrace.pack.Effort;
import io.millrace.window.operator.Instruments;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A clock that moves by the service times of the work that the windows do, and by waiting. */
final class SimulatedClock implements Instruments {
  private final ServiceTimes times;
  private final double scale;
  private final SplittableRandom random;
  private @Nullable Effort effort;
  private double jitter;
  private double counted;
  private double busy;
  private double waited;

  /** The clock stands still until the first {@link #waitUntil wait}. */
  SimulatedClock(ServiceTimes times, double scale, long seed) {
    this.times = times;
    this.scale = scale;
    this.random = new SplittableRandom(seed);
  }

  /** Tells the clock whose work it times. */
  SimulatedClock timing(Effort work) {
    effort = work;
    return this;
  }

  Effort effort() {
    return requireNonNull(effort);
  }

  /** Waits for input, unless it is due already. The work on it goes at a speed of its own. */
  void waitUntil(long millis) {
    waited += Math.max(0, millis * 1e6 - elapsedNanos());
    jitter = times.jitter().get(random.nextInt(times.jitter().size()));
  }

  @Override
  public long elapsedNanos() {
    return busyNanos() + (long) waited;
  }

  @Override
  public long busyNanos() {
    double total = times.of(effort());
    busy += (total - counted) * scale * jitter;
    counted = total;
    return (long) busy;
  }

  @Override
  public double decodeNanos() {
    return scale * times.decode();
  }

  @Override
  public double encodeNanos() {
    return scale * times.encode();
  }

  @Override
  public double scale() {
    return scale;
  }

  @Override
  public Heap heap(long stateBytes) {
    return Heap.BOUNDLESS;
  }
}
