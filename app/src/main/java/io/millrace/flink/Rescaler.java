package io.millrace.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.loop.Engine.RescaleFailed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Asks for a parallelism so that the restart follows a fresh checkpoint, and as little as possible
 * is replayed into sinks.
 *
 * <p>Flink 1.20 restarts at once from the last checkpoint, so one is taken first. Flink 2 waits for
 * the next, so one is triggered after the request, and again while slots are arriving. It gives up
 * waiting when checkpoints fail, so after a failed one it is treated like 1.20.
 */
final class Rescaler {
  private static final Duration CHECKPOINT_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration CHECKPOINT_POLL = Duration.ofMillis(100);

  /**
   * Free slots reach a job after two of Flink's 50 ms delays; a checkpoint before that is wasted.
   */
  private static final Duration FREE_SLOTS_TAKE = Duration.ofMillis(130);

  /** Triggers come at doubling gaps, and so reach past a cooldown without flooding the job. */
  private static final int LAST_TRIGGER = 64;

  private final Rest rest;
  private final String path;
  private final boolean waitsForCheckpoint;
  private final List<String> uncollected = new ArrayList<>();
  private int pollsSinceRequest = LAST_TRIGGER;

  Rescaler(Rest rest, String id, boolean waitsForCheckpoint) {
    this.rest = rest;
    this.path = "/jobs/" + id;
    this.waitsForCheckpoint = waitsForCheckpoint;
  }

  void rescale(Parallelism parallelism, CheckpointStats checkpoints, Permit permit)
      throws RescaleFailed {
    boolean checkpointFirst = !waitsForCheckpoint || !checkpoints.healthy();
    try {
      if (checkpointFirst) {
        awaitCheckpoint(trigger(), permit);
      }
      JsonNode requirements = requirements(parallelism);
      permit.confirm();
      if (rest.send("PUT", path + "/resource-requirements", requirements).isMissingNode()) {
        throw new RescaleFailed("the cluster has no such job, or no API to rescale it");
      }
    } catch (Rest.NoAnswer e) {
      throw new RescaleFailed("the cluster " + e.getMessage());
    }
    if (waitsForCheckpoint) {
      pollsSinceRequest = 0;
      LockSupport.parkNanos(FREE_SLOTS_TAKE.toNanos());
      hurry();
    }
  }

  /** Called at each poll, to trigger the checkpoint that a pending rescale waits for. */
  void follow(Snapshot snapshot, CheckpointStats checkpoints) {
    // A JobManager puts off its shutdown for minutes while a trigger's result has not been read.
    uncollected.removeIf(trigger -> hasEnded(status(trigger)));
    if (pollsSinceRequest >= LAST_TRIGGER) {
      return;
    }
    boolean done = snapshot.parallelism().equals(snapshot.requested());
    pollsSinceRequest = done ? LAST_TRIGGER : pollsSinceRequest + 1;
    if (!done && Integer.bitCount(pollsSinceRequest) == 1 && !checkpoints.inProgress()) {
      hurry();
    }
  }

  /** A lower bound of 1 keeps the job running however few slots there are. */
  private static JsonNode requirements(Parallelism parallelism) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    parallelism
        .operators()
        .forEach(
            (id, subtasks) ->
                body.putObject(id.value())
                    .putObject("parallelism")
                    .put("lowerBound", 1)
                    .put("upperBound", subtasks));
    return body;
  }

  private void hurry() {
    try {
      uncollected.add(trigger());
    } catch (Rest.NoAnswer e) {
      // The request stands, and the next periodic checkpoint will carry it out.
    }
  }

  private String trigger() {
    return rest.send("POST", path + "/checkpoints", JsonNodeFactory.instance.objectNode())
        .path("request-id")
        .asText();
  }

  private JsonNode status(String trigger) {
    return rest.getNow(path + "/checkpoints/" + trigger);
  }

  private static boolean hasEnded(JsonNode status) {
    return !status.at("/status/id").asText().equals("IN_PROGRESS");
  }

  private void awaitCheckpoint(String trigger, Permit permit) throws RescaleFailed {
    long deadline = System.nanoTime() + CHECKPOINT_TIMEOUT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      JsonNode status = status(trigger);
      if (hasEnded(status)) {
        if (status.at("/operation/checkpointId").isNumber()) {
          return;
        }
        throw new RescaleFailed("the checkpoint to rescale from failed");
      }
      permit.confirm();
      LockSupport.parkNanos(CHECKPOINT_POLL.toNanos());
      if (Thread.currentThread().isInterrupted()) {
        throw new RescaleFailed("Millrace was stopped before the checkpoint to rescale from");
      }
    }
    throw new RescaleFailed(
        "no checkpoint to rescale from completed within " + Units.words(CHECKPOINT_TIMEOUT));
  }
}
