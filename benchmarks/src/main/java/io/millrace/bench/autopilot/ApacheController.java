package io.millrace.bench.autopilot;

import static java.util.Map.entry;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Apache's autoscaler at its fastest stable settings. docs/benchmarks-autopilot.md lists the others
 * that were tried.
 *
 * @param changes settings to try instead, without their prefix {@code job.autoscaler.}
 */
record ApacheController(Map<String, String> changes) implements Controller {
  private static final String LOOP = "autoscaler.standalone.control-loop.interval=250ms";
  private static final Map<String, String> FASTEST_STABLE =
      Map.ofEntries(
          entry("enabled", "true"),
          entry("metrics.window", "2s"),
          entry("stabilization.interval", "1s"),
          entry("metrics.busy-time.aggregator", "AVG"),
          entry("target.utilization", "0.8"),
          entry("target.utilization.boundary", "0.2"),
          entry("restart.time", "0s"),
          entry("catch-up.duration", "1s"),
          entry("backlog-processing.lag-threshold", "1s"),
          entry("scale-down.interval", "5s"),
          entry("scale-down.max-factor", "1"),
          entry("vertex.max-parallelism", Integer.toString(TrialCluster.SLOTS)));

  @Override
  public String name() {
    return "apache";
  }

  @Override
  public List<String> command(URI cluster, Path folder) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-jar", Checkout.APACHE_AUTOSCALER.toString(), cluster.toString(), LOOP));
    Map<String, String> settings = new TreeMap<>(FASTEST_STABLE);
    settings.putAll(changes);
    settings.forEach((key, value) -> command.add("job.autoscaler." + key + "=" + value));
    return command;
  }

  /** It has no notion of delay. */
  @Override
  public List<Estimate> estimates(Path folder) {
    return List.of();
  }
}
