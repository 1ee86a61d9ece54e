package io.millrace.flink;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The metrics of the source operator at the head of a vertex. The vertex's own counters will not
 * do: a source has no input, and its output is counted only after the chain has filtered it.
 *
 * @param operator the prefix of the source operator's metric names
 */
record SourceMetrics(Optional<String> operator, boolean reportsBacklog, int partitions) {
  private static final String BACKLOG = ".pendingRecords";
  private static final String IN = ".numRecordsIn";
  private static final String OUT = ".numRecordsOut";

  /** One metric for each partition, as Kafka, Pulsar and Millrace's generator name it. */
  private static final Pattern PARTITION =
      Pattern.compile(
          "(.*\\.partition\\.\\d+)\\.currentOffset"
              + "|(.*\\.PulsarConsumer\\..+-partition-\\d+)\\..+\\.numMsgsReceived");

  /** Per subtask, the records that it has read and those that wait. */
  @SuppressWarnings("ArrayRecordComponent") // Read once, and never compared.
  record Readings(double[] read, double[] backlog) {}

  /**
   * From the list of a vertex's metric names, which is empty until Flink has first fetched them.
   */
  static SourceMetrics among(JsonNode listing) {
    List<String> names = listing.findValuesAsText("id");
    Optional<String> operator =
        names.stream()
            .filter(name -> name.startsWith("Source__") && name.endsWith(OUT))
            .map(name -> name.substring(0, name.length() - OUT.length()))
            .filter(prefix -> !prefix.contains("."))
            .findFirst();
    long partitions =
        names.stream()
            .filter(name -> name.contains("partition"))
            .map(PARTITION::matcher)
            .filter(Matcher::matches)
            .map(match -> match.group(1) == null ? match.group(2) : match.group(1))
            .distinct()
            .count();
    boolean backlog = operator.filter(prefix -> names.contains(prefix + BACKLOG)).isPresent();
    return new SourceMetrics(operator, backlog, (int) partitions);
  }

  CompletableFuture<Readings> read(Rest rest, String vertex, int parallelism) {
    double[] unknown = Metrics.unknown(parallelism);
    if (operator.isEmpty()) {
      return completedFuture(new Readings(unknown, unknown));
    }
    CompletableFuture<double[]> out = each(rest, vertex, operator.get() + OUT, parallelism);
    if (!reportsBacklog) {
      return out.thenApply(read -> new Readings(read, unknown));
    }
    // The backlog is counted in records before deserialization, and so is numRecordsIn, if kept.
    return each(rest, vertex, operator.get() + IN, parallelism)
        .thenCombine(out, (in, emitted) -> Arrays.stream(in).sum() > 0 ? in : emitted)
        .thenCombine(
            each(rest, vertex, operator.get() + BACKLOG, parallelism), SourceMetrics::readings);
  }

  /** A reader that has no partition may never register its backlog, while the others do. */
  private static Readings readings(double[] read, double[] backlog) {
    if (!Arrays.stream(backlog).allMatch(Double::isNaN)) {
      Arrays.setAll(backlog, i -> Double.isNaN(backlog[i]) && read[i] == 0 ? 0 : backlog[i]);
    }
    return new Readings(read, backlog);
  }

  /**
   * One metric of every subtask, in one request. When their names do not fit into one, the sum and
   * the maximum do: the first subtask then stands for the worst, and the others share the rest.
   */
  private static CompletableFuture<double[]> each(
      Rest rest, String vertex, String name, int parallelism) {
    String encoded = Metrics.encoded(name);
    String query =
        IntStream.range(0, parallelism).mapToObj(i -> i + "." + encoded).collect(joining(","));
    if (query.length() <= Metrics.LONGEST_QUERY) {
      return rest.get(vertex + "/metrics?get=" + query)
          .thenApply(answer -> Metrics.bySubtask(answer, parallelism));
    }
    String aggregated = "/subtasks/metrics?agg=sum,max&subtasks=0-" + (parallelism - 1) + "&get=";
    return rest.get(vertex + aggregated + encoded)
        .thenApply(
            answer -> {
              double worst = Metrics.aggregate(answer, name, "max");
              double[] values = new double[parallelism];
              Arrays.fill(
                  values, (Metrics.aggregate(answer, name, "sum") - worst) / (parallelism - 1));
              values[0] = worst;
              return values;
            });
  }
}
