package io.millrace.workload.sawtooth;

import io.millrace.workload.load.Rate;
import io.millrace.workload.load.Schedule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A rate that climbs from a floor to a random peak, drops, and climbs again.
 *
 * @param floor in records a second, as are the peaks
 * @param shortest the least time from one peak to the next
 */
public record Teeth(
    double floor, double lowestPeak, double highestPeak, Duration shortest, Duration longest) {
  /** The poster's synthetic load. */
  public static final Teeth POSTER =
      new Teeth(1000, 5000, 15_000, Duration.ofMinutes(3), Duration.ofMinutes(5));

  /** The teeth of a seed, for at least so long. After them the rate stays at the floor. */
  public Rate rate(long seed, Duration span) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Schedule.Point> points =
        new ArrayList<>(List.of(new Schedule.Point(Duration.ZERO, floor)));
    for (Duration time = Duration.ZERO; time.compareTo(span) < 0; ) {
      time = time.plusSeconds(random.nextLong(shortest.toSeconds(), longest.toSeconds() + 1));
      points.add(
          new Schedule.Point(time.minusMillis(1), random.nextDouble(lowestPeak, highestPeak)));
      points.add(new Schedule.Point(time, floor));
    }
    return new Schedule(points);
  }
}
