package io.millrace.diagnose;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.millrace.jobs.UserJobs;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemedyTest {
  private static final String GIVEN =
      """
      DataStream<Long> stream = env.fromSequence(0, 9);
      KeySelector<Long, Long> key = number -> number;
      KeyedStream<Long, Long> keyed = stream.keyBy(key);
      Duration size = null, slide = null, bound = null;
      Aggregates.ToDouble<Long> cost = null, priority = null;
      MapFunction<Long, Long> mapFunction = null;
      AggregateFunction<Long, Long, Long> aggregateFunction = null;
      ProcessWindowFunction<Long, Long, Long, TimeWindow> windowFunction = null;
      ProcessAllWindowFunction<Long, Long, TimeWindow> allWindowFunction = null;
      """;

  @Test
  void everyLineThatNamesAnOperatorCompiles(@TempDir Path folder) {
    String lines =
        Stream.concat(
                Stream.of(Remedy.HOT_KEYS, Remedy.BY_COST, Remedy.WINDOW_ALL, Remedy.ORDERED)
                    .flatMap(it -> it.lines().stream()),
                Stream.of(Remedy.SHED, Remedy.SLIDING, Remedy.PACK))
            .collect(joining(";\n", "", ";"));

    assertThatNoException().isThrownBy(() -> UserJobs.jar(folder, true, GIVEN + lines));
  }
}
