package io.millrace.flink;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.ProbeSample;
import io.millrace.job.ProbeSample.Total;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The probe's metrics in one vertex.
 *
 * @param names those that it has, since Flink answers nothing when one that is asked for is absent
 */
record ProbeMetrics(List<String> names) {
  static final ProbeMetrics NONE = new ProbeMetrics(List.of());

  private static final String PROBE = "millraceProbe.";
  private static final String TRACES = "traces";
  private static final String DELAY = PROBE + "delayP95Micros";

  /** The names of this many inputs still fit into one request. */
  private static final int MOST_INPUTS = 32;

  static ProbeMetrics among(JsonNode listing) {
    List<String> listed =
        listing.findValuesAsText("id").stream().filter(it -> it.startsWith(PROBE)).toList();
    List<String> names = new ArrayList<>();
    listed.stream().filter(it -> it.matches(PROBE + "\\w+")).forEach(names::add);
    for (int i = 0; i < MOST_INPUTS; i++) {
      String input = input(i);
      listed.stream().filter(it -> it.startsWith(input)).forEach(names::add);
    }
    return new ProbeMetrics(names);
  }

  CompletableFuture<Optional<ProbeSample>> read(Rest rest, String vertex, int parallelism) {
    if (names.isEmpty()) {
      return completedFuture(Optional.empty());
    }
    String query = "/subtasks/metrics?agg=sum,avg,max&subtasks=0-" + (parallelism - 1) + "&get=";
    return rest.get(vertex + query + String.join(",", names))
        .thenApply(answer -> answer.isEmpty() ? Optional.empty() : Optional.of(parse(answer)));
  }

  private ProbeSample parse(JsonNode answer) {
    List<Total> transmissions = new ArrayList<>();
    for (int i = 0; names.contains(input(i) + TRACES); i++) {
      transmissions.add(total(answer, input(i), "transmissionMicros", 1e6));
    }
    double delay = Metrics.aggregate(answer, DELAY, "max");
    return new ProbeSample(
        total(answer, PROBE, "executeNanos", 1e9),
        transmissions,
        delay < 0 ? Double.NaN : delay / 1e6,
        Metrics.aggregate(answer, PROBE + "daemonThreads", "avg"));
  }

  private static Total total(JsonNode answer, String group, String time, double perSecond) {
    return new Total(
        Metrics.aggregate(answer, group + TRACES, "sum"),
        Metrics.aggregate(answer, group + time, "sum") / perSecond);
  }

  private static String input(int index) {
    return PROBE + "input." + index + ".";
  }
}
