package io.millrace.kubernetes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.job.Parallelism;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;

/**
 * A job's parallelism as an edit of its resource. No override is ever removed, because the operator
 * would redeploy the job for that, and none is added for an operator that is as it was found.
 */
final class Overrides {
  static final String KEY = PipelineOptions.PARALLELISM_OVERRIDES.key();

  private static final String IN_PLACE = "kubernetes.operator.job.upgrade.inplace-scaling.enabled";

  private final Resource resource;
  private final Map<String, String> recorded;
  private final Map<String, String> wanted;

  /**
   * @param found the parallelism that the job had before Millrace
   * @throws IllegalArgumentException if the resource's overrides cannot be read
   */
  Overrides(Resource resource, Parallelism found, Parallelism now) {
    this.resource = resource;
    recorded =
        Configuration.fromMap(resource.settings()).get(PipelineOptions.PARALLELISM_OVERRIDES);
    wanted = new TreeMap<>(recorded);
    now.operators()
        .forEach(
            (id, subtasks) -> {
              if (recorded.containsKey(id.value()) || !subtasks.equals(found.operators().get(id))) {
                wanted.put(id.value(), subtasks.toString());
              }
            });
  }

  boolean areRecorded() {
    return wanted.equals(recorded);
  }

  /** A JSON merge patch that changes nothing else, wherever the setting is nested. */
  ObjectNode patch() {
    List<String> path = resource.pathOf(KEY);
    ObjectNode patch = JsonNodeFactory.instance.objectNode();
    ObjectNode parent = patch.putObject("spec").putObject("flinkConfiguration");
    for (String key : path.subList(0, path.size() - 1)) {
      parent = parent.putObject(key);
    }
    parent.put(path.get(path.size() - 1), value());
    return patch;
  }

  @Override
  public String toString() {
    return KEY + ": " + value();
  }

  private String value() {
    return wanted.entrySet().stream()
        .map(it -> it.getKey() + ":" + it.getValue())
        .collect(joining(","));
  }

  /** Why the operator would redeploy a job, and not scale it in place, if its overrides changed. */
  static Optional<String> whyRedeployed(ManagedJob job) {
    String version = job.cluster().flinkVersion();
    Map<String, String> settings = job.settings();
    if (job.cluster().isStandalone()) {
      return Optional.of("the cluster is in standalone mode (set spec.mode: native)");
    } else if (!version.matches("v(1_(1[89]|[2-9]\\d)|[2-9]_\\d+)")) {
      return Optional.of("spec.flinkVersion is not v1_18 or later");
    } else if (!settings.getOrDefault("jobmanager.scheduler", "").equalsIgnoreCase("adaptive")) {
      return Optional.of("spec.flinkConfiguration does not set jobmanager.scheduler: adaptive");
    } else if (settings.getOrDefault(IN_PLACE, "").equalsIgnoreCase("false")) {
      return Optional.of(IN_PLACE + " is false");
    }
    return Optional.empty();
  }
}
