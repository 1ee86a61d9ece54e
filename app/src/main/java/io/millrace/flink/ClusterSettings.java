package io.millrace.flink;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.Deployment;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.util.TimeUtils;

/**
 * The few things that Millrace takes from a cluster's configuration. The rest, which can hold
 * secrets, is dropped here.
 *
 * @param adaptive whether streaming jobs take a parallelism over REST, which reactive mode refuses
 * @param waitsForCheckpoint whether the scheduler itself holds a rescale until the next checkpoint
 * @param cooldown how long the scheduler holds a rescale back after the last
 */
public record ClusterSettings(
    boolean adaptive,
    boolean waitsForCheckpoint,
    Duration metricsRefresh,
    Duration bufferTimeout,
    int bufferBytes,
    boolean elastic,
    boolean autoscaled,
    Duration cooldown,
    boolean highlyAvailable) {
  private static final String COOLDOWN =
      "jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling";
  private static final String OLD_COOLDOWN = "jobmanager.adaptive-scheduler.scaling-interval.min";

  /**
   * @param version the {@code flink-version} of {@code /config}
   * @param entries the answer of {@code /jobmanager/config}
   */
  static ClusterSettings of(String version, JsonNode entries) {
    Map<String, String> config = new HashMap<>();
    entries.forEach(entry -> config.put(entry.path("key").asText(), entry.path("value").asText()));
    boolean flink2 = !version.startsWith("1.");
    String availability =
        config.getOrDefault(
            "high-availability.type", config.getOrDefault("high-availability", "none"));
    return new ClusterSettings(
        config.getOrDefault("jobmanager.scheduler", "").equalsIgnoreCase("adaptive")
            && !config.containsKey("scheduler-mode"),
        flink2,
        duration(config, "metrics.fetcher.update-interval").orElse(Duration.ofSeconds(10)),
        duration(config, "execution.buffer-timeout.interval")
            .or(() -> duration(config, "execution.buffer-timeout"))
            .orElse(Duration.ofMillis(100)),
        Optional.ofNullable(config.get("taskmanager.memory.segment-size"))
            .map(size -> Math.toIntExact(MemorySize.parseBytes(size)))
            .orElse(Deployment.USUAL_BUFFER_BYTES),
        isElastic(config),
        isAutoscaled(config),
        duration(config, COOLDOWN)
            .filter(it -> flink2)
            .or(() -> duration(config, OLD_COOLDOWN))
            .orElse(Duration.ofSeconds(30)),
        !availability.equalsIgnoreCase("none"));
  }

  /** The cooldown's key in this version of Flink. */
  public String cooldownKey() {
    return waitsForCheckpoint ? COOLDOWN : OLD_COOLDOWN;
  }

  /** Native Kubernetes and YARN start TaskManagers on demand. Standalone clusters do not. */
  private static boolean isElastic(Map<String, String> config) {
    return config.containsKey("kubernetes.internal.jobmanager.entrypoint.class")
        || config.containsKey("yarn.application.id")
        || config.getOrDefault("execution.target", "").matches("(kubernetes|yarn)-.*");
  }

  /** Whether some settings of Flink let Apache's autoscaler rescale a job. */
  public static boolean isAutoscaled(Map<String, String> config) {
    return hasAutoscaler(config) && flag(config, "job.autoscaler.scaling.enabled").orElse(true);
  }

  /** Whether they turn it on, if only to advise. */
  public static boolean hasAutoscaler(Map<String, String> config) {
    return flag(config, "job.autoscaler.enabled").orElse(false);
  }

  private static Optional<Boolean> flag(Map<String, String> config, String key) {
    return Stream.of(key, "kubernetes.operator." + key)
        .filter(config::containsKey)
        .findFirst()
        .map(config::get)
        .map(Boolean::parseBoolean);
  }

  /** The buffer time-out may be -1, for none, which is no duration. */
  private static Optional<Duration> duration(Map<String, String> config, String key) {
    return Optional.ofNullable(config.get(key))
        .filter(value -> !value.strip().startsWith("-"))
        .map(TimeUtils::parseDuration);
  }
}
