package io.millrace.peer.autoscaler;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.apache.flink.api.common.JobID;
import org.apache.flink.autoscaler.JobAutoScaler;
import org.apache.flink.autoscaler.JobAutoScalerContext;
import org.apache.flink.autoscaler.JobAutoScalerImpl;
import org.apache.flink.autoscaler.ScalingExecutor;
import org.apache.flink.autoscaler.ScalingMetricEvaluator;
import org.apache.flink.autoscaler.event.LoggingEventHandler;
import org.apache.flink.autoscaler.state.InMemoryAutoScalerStateStore;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/**
 * Scales a cluster's jobs until it is stopped, as Apache's standalone runner does. The arguments
 * are the cluster's URL, then settings as {@code key=value}.
 */
public final class LiveAutoscaler {
  private static final ConfigOption<Duration> LOOP_INTERVAL =
      ConfigOptions.key("autoscaler.standalone.control-loop.interval")
          .durationType()
          .defaultValue(Duration.ofSeconds(10));

  private LiveAutoscaler() {}

  public static void main(String[] args) throws Exception {
    Configurator.setLevel("org.apache.flink.autoscaler", Level.INFO);
    Configuration settings = new Configuration();
    Arrays.stream(args)
        .skip(1)
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> settings.setString(pair[0], pair[1]));
    RestClusterClient<String> cluster = connect(URI.create(args[0]));
    JobAutoScaler<JobID, JobAutoScalerContext<JobID>> autoscaler = autoscaler();

    while (true) {
      Instant next = Instant.now().plus(settings.get(LOOP_INTERVAL));
      for (JobStatusMessage job : cluster.listJobs().get()) {
        autoscaler.scale(
            new JobAutoScalerContext<>(
                job.getJobId(),
                job.getJobId(),
                job.getJobState(),
                new Configuration(settings),
                new UnregisteredMetricsGroup(),
                () -> cluster));
      }
      Thread.sleep(Math.max(0, Duration.between(Instant.now(), next).toMillis()));
    }
  }

  private static JobAutoScaler<JobID, JobAutoScalerContext<JobID>> autoscaler() {
    var events = new LoggingEventHandler<JobID, JobAutoScalerContext<JobID>>();
    var state = new InMemoryAutoScalerStateStore<JobID, JobAutoScalerContext<JobID>>();
    return new JobAutoScalerImpl<>(
        new PartitionAwareCollector(),
        new ScalingMetricEvaluator(),
        new ScalingExecutor<>(events, state),
        events,
        new InPlaceRescaler(),
        state);
  }

  /** The autoscaler closes its client after each request. Keeping it open speeds up its loop. */
  private static RestClusterClient<String> connect(URI url) throws Exception {
    Configuration address =
        new Configuration()
            .set(RestOptions.ADDRESS, url.getHost())
            .set(RestOptions.PORT, url.getPort());
    return new RestClusterClient<>(address, "cluster") {
      @Override
      public void close() {}
    };
  }
}
