package io.millrace.flink.embedded;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.error.Secrets;
import java.net.URI;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.ExceptionUtils;

/**
 * A Flink cluster in this process, on loopback, set up so that its jobs can be rescaled quickly.
 */
public final class EmbeddedFlink implements AutoCloseable {
  private final Configuration config;
  private final MiniCluster cluster;

  private EmbeddedFlink(Configuration config, MiniCluster cluster) {
    this.config = config;
    this.cluster = cluster;
  }

  /**
   * Starts a cluster with one TaskManager.
   *
   * @param settings Flink's own, which win over Millrace's defaults
   */
  public static EmbeddedFlink start(int slots, Map<String, String> settings) {
    Secrets.learn(settings);
    Configuration config = EmbeddedSettings.of(slots, settings);
    try {
      MiniCluster cluster =
          new MiniCluster(
              new MiniClusterConfiguration.Builder()
                  .setConfiguration(config)
                  .setNumSlotsPerTaskManager(slots)
                  .build());
      cluster.start();
      return new EmbeddedFlink(config, cluster);
    } catch (Exception e) {
      if (isBadSetting(e)) {
        throw new BadInput("Flink refuses its settings: " + badSetting(e) + "; check -D.", e);
      }
      throw new Failure("The embedded Flink did not start: " + Failure.rootOf(e) + ".", e);
    }
  }

  public URI address() {
    return cluster.getRestAddress().join();
  }

  /** Starts a program's main method, and returns at once. */
  public RunningProgram run(Program program, RunningProgram.Start start) {
    return new RunningProgram(cluster, program, new Configuration(config), start);
  }

  @Override
  public void close() {
    // It is down either way. It complains if nobody has read a triggered checkpoint's result.
    cluster.closeAsync().exceptionally(complaint -> null).join();
  }

  private static boolean isBadSetting(Exception error) {
    return ExceptionUtils.findThrowable(error, IllegalArgumentException.class).isPresent()
        || ExceptionUtils.findThrowable(error, IllegalConfigurationException.class).isPresent();
  }

  /** The outermost message of this kind is the one that names the key. */
  private static String badSetting(Exception error) {
    return ExceptionUtils.findThrowable(error, IllegalArgumentException.class)
        .map(Failure::lineOf)
        .orElseGet(() -> Failure.rootOf(error));
  }
}
