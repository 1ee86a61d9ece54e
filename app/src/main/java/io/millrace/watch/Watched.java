package io.millrace.watch;

import io.millrace.flink.FlinkCluster;
import io.millrace.flink.JobCode;
import java.util.Optional;
import java.util.function.Function;

/**
 * A cluster to watch.
 *
 * @param name under which the store keeps its jobs
 * @param code by job id, for the jobs that Millrace itself has submitted
 */
public record Watched(FlinkCluster cluster, String name, Function<String, Optional<JobCode>> code) {
  /** A cluster that someone else runs, of whose jobs only the REST API tells. */
  public static Watched at(String url) {
    FlinkCluster cluster = FlinkCluster.connect(url);
    return new Watched(cluster, cluster.address().toString(), id -> Optional.empty());
  }
}
