package io.millrace.bench.compression;

import io.millrace.agent.train.Sample;
import io.millrace.workload.course.Course;
import io.millrace.workload.course.Level;
import io.millrace.workload.course.Thinned;
import io.millrace.workload.load.Rate;
import java.io.Serializable;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A point in the first three hours of a course's load, under a seed that training does not draw.
 *
 * @param fullness the share of that time in which the windows hold fewer records: 1 is the peak
 */
record Moment(String course, Level level, double fullness) implements Serializable {
  private static final Duration SPAN = Duration.ofHours(3);
  private static final long SEED = 1;

  /** Stretches of the course that start so long before the moment. */
  <T> Sample<T> sample(Course<T> of, Duration lead) {
    Rate rate = of.rate(level, SEED, SPAN.multipliedBy(2));
    return (unused, window, length, records) -> {
      long size = window.toSeconds();
      List<Long> seconds =
          LongStream.range(2 * size, SPAN.toSeconds())
              .boxed()
              .sorted(
                  Comparator.comparingDouble(
                      end -> rate.recordsBy(end) - rate.recordsBy((double) (end - size))))
              .toList();
      long minute = seconds.get((int) (fullness * (seconds.size() - 1))) / 60;
      return Thinned.stretch(
          of.maker(), SEED, rate, 60 * minute - lead.toSeconds(), window, length, records);
    };
  }
}
