package io.millrace.flink.embedded;

import io.millrace.error.BadInput;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.Configuration;

/** The Flink settings of the embedded cluster: Millrace's defaults, then the user's. */
final class EmbeddedSettings {
  private static final String LOOPBACK = "127.0.0.1";

  /** Resuming has to find the newest state, so it all goes to one place. */
  private static final Set<String> STATE_LOCATIONS =
      Set.of(
          "execution.checkpointing.dir",
          "execution.checkpointing.savepoint-dir",
          "execution.checkpointing.storage",
          "state.checkpoints.dir",
          "state.savepoints.dir",
          "state.checkpoint-storage");

  private EmbeddedSettings() {}

  static Configuration of(int slots, Map<String, String> overrides) {
    Configuration config = new Configuration();
    config.setString("rest.address", LOOPBACK);
    config.setString("rest.bind-address", LOOPBACK);
    config.setString("rest.bind-port", overrides.getOrDefault("rest.port", "0"));
    config.setString("jobmanager.rpc.address", LOOPBACK);
    config.setString("jobmanager.bind-host", LOOPBACK);
    config.setString("taskmanager.host", LOOPBACK);
    config.setString("taskmanager.bind-host", LOOPBACK);
    config.setString("web.submit.enable", "false");
    config.setString("rest.async.store-duration", "3s");

    config.setString("jobmanager.scheduler", "adaptive");
    config.setString("jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling", "0s");
    config.setString(
        "jobmanager.adaptive-scheduler.executing.resource-stabilization-timeout", "1s");
    config.setString(
        "jobmanager.adaptive-scheduler.submission.resource-stabilization-timeout", "1s");
    config.setString("metrics.fetcher.update-interval", "400ms");
    config.setString("web.refresh-interval", "250ms");

    // At 1, Flink would chain an operator that is fixed at 1 with its neighbours, and so fix them.
    config.setString("parallelism.default", String.valueOf(Math.min(2, slots)));
    // Buffers grow with the square of the parallelism. Debloating keeps them from delaying
    // barriers.
    String network = Math.max(128, Math.min(2048, (long) slots * slots)) + "m";
    config.setString("taskmanager.memory.network.min", network);
    config.setString("taskmanager.memory.network.max", network);
    config.setString("taskmanager.network.memory.buffer-debloat.enabled", "true");
    config.setString("taskmanager.memory.managed.size", 64L * slots + "m");

    config.setString("execution.checkpointing.interval", "5s");
    config.setString(
        "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
    // Flink's default never gives up, and a job that always fails would never be reported.
    config.setString("restart-strategy.type", "exponential-delay");
    config.setString("restart-strategy.exponential-delay.attempts-before-reset-backoff", "3");
    config.setString("restart-strategy.exponential-delay.reset-backoff-threshold", "10min");

    overrides.forEach(
        (key, value) -> {
          if (STATE_LOCATIONS.contains(key)) {
            throw new BadInput("-D " + key + " cannot be set here; use --state-dir instead.");
          }
          config.setString(key, value);
        });
    return config;
  }
}
