package io.millrace.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.JobKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One version of a FlinkDeployment or a FlinkSessionJob. */
final class Resource {
  private final Kind kind;
  private final JsonNode json;
  private final Map<String, String> settings = new HashMap<>();
  private final Map<String, List<String>> paths = new HashMap<>();

  Resource(Kind kind, JsonNode json) {
    this.kind = kind;
    this.json = json;
    flatten(json.at("/spec/flinkConfiguration"), List.of());
  }

  Kind kind() {
    return kind;
  }

  String namespace() {
    return text("/metadata/namespace");
  }

  String name() {
    return text("/metadata/name");
  }

  JobKey key() {
    return new JobKey(namespace(), name());
  }

  /** Tells it from an earlier resource of the same name. */
  String uid() {
    return text("/metadata/uid");
  }

  /** Changes with every edit, of the status too. */
  String version() {
    return text("/metadata/resourceVersion");
  }

  /** A FlinkDeployment without a job is a session cluster. */
  boolean hasJob() {
    return json.at("/spec/job").isObject();
  }

  /** The FlinkDeployment that runs the job. */
  JobKey cluster() {
    return new JobKey(
        namespace(), kind == Kind.SESSION_JOB ? text("/spec/deploymentName") : name());
  }

  /** Flink's id of the job that the operator submitted last. */
  Optional<String> jobId() {
    return Optional.of(text("/status/jobStatus/jobId")).filter(id -> !id.isEmpty());
  }

  boolean isStandalone() {
    return text("/spec/mode").equalsIgnoreCase("standalone");
  }

  /** As the operator spells it, such as {@code v1_20}. */
  String flinkVersion() {
    return text("/spec/flinkVersion");
  }

  /** Whether the job is down, or the operator is taking it down, which a rescale would disturb. */
  boolean isStopping() {
    return text("/spec/job/state").equalsIgnoreCase("suspended")
        || Set.of("SUSPENDED", "UPGRADING", "ROLLING_BACK").contains(text("/status/lifecycleState"))
        || !text("/metadata/deletionTimestamp").isEmpty();
  }

  /** Whether the job runs, and the operator has carried out every edit of the spec. */
  boolean isSettled() {
    return json.at("/status/observedGeneration").asLong(-1)
            == json.at("/metadata/generation").asLong()
        && text("/status/reconciliationStatus/state").equals("DEPLOYED")
        && text("/status/lifecycleState").equals("STABLE")
        && text("/status/jobStatus/state").equals("RUNNING")
        && text("/status/error").isEmpty();
  }

  /** Those of {@code spec.flinkConfiguration}, where keys may be dotted, nested or both. */
  Map<String, String> settings() {
    return settings;
  }

  /** The keys that lead to a setting, or would. */
  List<String> pathOf(String setting) {
    return paths.getOrDefault(setting, List.of(setting));
  }

  private String text(String pointer) {
    return json.at(pointer).asText("");
  }

  private void flatten(JsonNode node, List<String> path) {
    if (!node.isObject()) {
      settings.put(String.join(".", path), node.asText("").strip());
      paths.put(String.join(".", path), path);
    }
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      List<String> longer = new ArrayList<>(path);
      longer.add(entry.getKey());
      flatten(entry.getValue(), longer);
    }
  }
}
