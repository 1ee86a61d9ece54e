package io.millrace.testbed;

import static io.millrace.testbed.Patience.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** A job as its JobManager tells of it. Lists have an entry for each vertex, sources first. */
public final class SubmittedJob {
  private final Http rest;
  private final String id;
  private final String path;
  private volatile List<String> vertices = List.of();

  SubmittedJob(Http rest, String id) {
    this.rest = rest;
    this.id = id;
    this.path = "/jobs/" + id;
  }

  public String id() {
    return id;
  }

  /** Whether every task is running. Asking does not make Flink refresh its metrics. */
  public boolean running() throws IOException, InterruptedException {
    for (JsonNode job : rest.get("/jobs/overview").path("jobs")) {
      if (job.path("jid").asText().equals(id)) {
        return job.path("state").asText().equals("RUNNING")
            && job.at("/tasks/running").equals(job.at("/tasks/total"));
      }
    }
    return false;
  }

  public List<Integer> parallelism() throws IOException, InterruptedException {
    List<JsonNode> subtasks = rest.get(path).path("vertices").findValues("parallelism");
    return subtasks.stream().map(JsonNode::asInt).toList();
  }

  /** The parallelism that the job has last been asked to have. */
  public List<Integer> requested() throws IOException, InterruptedException {
    JsonNode bounds = rest.get(path + "/resource-requirements");
    return vertices().stream()
        .map(vertex -> bounds.path(vertex).at("/parallelism/upperBound").asInt())
        .toList();
  }

  /** Asks for the same parallelism for every vertex, and waits until the job runs so. */
  public void rescale(int subtasks) throws IOException, InterruptedException {
    Map<String, Object> bounds = new HashMap<>();
    for (String vertex : vertices()) {
      bounds.put(vertex, Map.of("parallelism", Map.of("lowerBound", 1, "upperBound", subtasks)));
    }
    rest.send("PUT", path + "/resource-requirements", bounds);
    awaitWithoutFailure(() -> Set.copyOf(parallelism()).equals(Set.of(subtasks)) && running());
  }

  /** The ids of the TaskManagers that run its tasks. */
  public Set<String> taskManagers() throws IOException, InterruptedException {
    Set<String> ids = new TreeSet<>();
    for (String vertex : vertices()) {
      ids.addAll(rest.get(path + "/vertices/" + vertex).findValuesAsText("taskmanager-id"));
    }
    return ids;
  }

  /** The stack traces of the failures that it has had. */
  public List<String> failures() throws IOException, InterruptedException {
    return rest.get(path + "/exceptions").findValuesAsText("stacktrace");
  }

  public void awaitRunning() {
    awaitWithoutFailure(this::running);
  }

  public void awaitFinished() {
    awaitWithoutFailure(() -> rest.get(path).path("state").asText().equals("FINISHED"));
  }

  public void cancel() throws IOException, InterruptedException {
    rest.send("PATCH", path, Map.of());
    eventually().until(() -> rest.get(path).path("state").asText().equals("CANCELED"));
  }

  /** Gives up as soon as the job has failed, also if it would restart. */
  public void awaitWithoutFailure(Callable<Boolean> condition) {
    eventually().failFast(this::checkNoFailure).until(condition);
  }

  private void checkNoFailure() throws IOException, InterruptedException {
    List<String> failures = failures();
    if (!failures.isEmpty()) {
      throw new IllegalStateException("The job has failed: " + failures.get(0));
    }
  }

  private List<String> vertices() throws IOException, InterruptedException {
    if (vertices.isEmpty()) {
      vertices = rest.get(path).path("vertices").findValuesAsText("id");
    }
    return vertices;
  }
}
