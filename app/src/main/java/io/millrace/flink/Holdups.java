package io.millrace.flink;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.Checkpoints;
import io.millrace.job.Checkpoints.Holdup;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;

/** Finds where a slow checkpoint spent its time: two requests for each, and none for others. */
final class Holdups {
  private final Rest rest;
  private final String job;
  private long checkpoint = -1;
  private Optional<Holdup> holdup = Optional.empty();

  Holdups(Rest rest, String job) {
    this.rest = rest;
    this.job = job;
  }

  /** The checkpoints, with the holdup of the newest if that was slow. */
  Checkpoints explain(CheckpointStats stats, JobGraph graph) {
    Checkpoints checkpoints = stats.checkpoints();
    if (!checkpoints.slow()) {
      return checkpoints;
    }
    if (stats.latestId() != checkpoint) {
      holdup = read(job + "/checkpoints/details/" + stats.latestId(), graph);
      checkpoint = stats.latestId();
    }
    return holdup.map(checkpoints::heldUpBy).orElse(checkpoints);
  }

  private Optional<Holdup> read(String details, JobGraph graph) {
    JsonNode tasks = rest.getNow(details).path("tasks");
    if (tasks.isEmpty()) {
      return Optional.empty();
    }
    OperatorId slowest =
        Collections.max(graph.operators(), Comparator.comparingLong(it -> addedBy(it, tasks))).id();
    JsonNode summary = rest.getNow(details + "/subtasks/" + slowest).path("summary");
    if (summary.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Holdup(
            slowest,
            longest(summary, "/start_delay").plus(longest(summary, "/alignment/duration")),
            longest(summary, "/checkpoint_duration/sync"),
            longest(summary, "/checkpoint_duration/async")));
  }

  /** How much later than its producers an operator was done. */
  private static long addedBy(Operator operator, JsonNode tasks) {
    long producers =
        operator.inputs().stream().mapToLong(it -> done(it.from(), tasks)).max().orElse(0);
    return done(operator.id(), tasks) - producers;
  }

  private static long done(OperatorId id, JsonNode tasks) {
    return tasks.path(id.value()).path("end_to_end_duration").asLong();
  }

  private static Duration longest(JsonNode summary, String phase) {
    return Duration.ofMillis(summary.at(phase + "/max").asLong());
  }
}
