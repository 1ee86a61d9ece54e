package io.millrace.flink;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.Checkpoints;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The answers of {@code /jobs/:id/checkpoints/config} and {@code /jobs/:id/checkpoints}. */
record CheckpointStats(JsonNode config, JsonNode stats) {
  Checkpoints checkpoints() {
    long interval = config.path("interval").asLong();
    if (interval <= 0 || interval == Long.MAX_VALUE) {
      return Checkpoints.OFF;
    }
    JsonNode latest = stats.path("latest").path("completed");
    return new Checkpoints(
        config.path("mode").asText().equalsIgnoreCase("exactly_once")
            ? Checkpoints.Mode.EXACTLY_ONCE
            : Checkpoints.Mode.AT_LEAST_ONCE,
        Duration.ofMillis(Math.max(interval, config.path("min_pause").asLong())),
        config.path("unaligned_checkpoints").asBoolean(),
        latest.isObject() ? Optional.of(completed(latest)) : Optional.empty());
  }

  long latestId() {
    return stats.at("/latest/completed/id").asLong();
  }

  boolean inProgress() {
    return stats.path("counts").path("in_progress").asInt() > 0;
  }

  /** Whether the checkpoint that ended last did complete, so that the next can be counted on. */
  boolean healthy() {
    return latestId() > stats.at("/latest/failed/id").asLong();
  }

  private static Checkpoints.Completed completed(JsonNode checkpoint) {
    return new Checkpoints.Completed(
        Instant.ofEpochMilli(checkpoint.path("latest_ack_timestamp").asLong()),
        Duration.ofMillis(checkpoint.path("end_to_end_duration").asLong()),
        checkpoint.path("state_size").asLong(),
        Optional.empty());
  }
}
