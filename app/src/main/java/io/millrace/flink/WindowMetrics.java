package io.millrace.flink;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.WindowSample;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The metrics of Millrace's windows in one vertex.
 *
 * @param names those that it has, each behind the name of its operator in the chain
 */
record WindowMetrics(List<String> names) {
  static final WindowMetrics NONE = new WindowMetrics(List.of());

  private static final String BYTES = ".windowStateBytes";
  private static final String KEYS = ".windowKeys";
  private static final String UNPACKED = ".windowUnpackedShare";
  private static final String PACK_AFTER = ".windowPackAfterMs";

  static WindowMetrics among(JsonNode listing) {
    return new WindowMetrics(
        listing.findValuesAsText("id").stream()
            .filter(name -> Stream.of(BYTES, KEYS, UNPACKED, PACK_AFTER).anyMatch(name::endsWith))
            .toList());
  }

  CompletableFuture<Optional<WindowSample>> read(Rest rest, String vertex, int parallelism) {
    if (names.isEmpty()) {
      return completedFuture(Optional.empty());
    }
    String query = "/subtasks/metrics?agg=sum,avg,min&subtasks=0-" + (parallelism - 1) + "&get=";
    return rest.get(vertex + query + names.stream().map(Metrics::encoded).collect(joining(",")))
        .thenApply(answer -> answer.isEmpty() ? Optional.empty() : Optional.of(parse(answer)));
  }

  private WindowSample parse(JsonNode answer) {
    // An operator that packs nothing reports the longest time there is.
    Optional<Duration> after =
        each(answer, PACK_AFTER, "min")
            .filter(millis -> millis < (double) Long.MAX_VALUE)
            .mapToObj(millis -> Duration.ofMillis((long) millis))
            .min(Duration::compareTo);
    return new WindowSample(
        each(answer, BYTES, "sum").sum(),
        each(answer, KEYS, "sum").sum(),
        each(answer, UNPACKED, "avg").average().stream()
            .mapToObj(share -> new WindowSample.Packing(share, after))
            .findFirst());
  }

  private DoubleStream each(JsonNode answer, String metric, String aggregate) {
    return names.stream()
        .filter(name -> name.endsWith(metric))
        .mapToDouble(name -> Metrics.aggregate(answer, name, aggregate));
  }
}
