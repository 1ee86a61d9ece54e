package io.millrace.watch;

import io.millrace.flink.Endpoint;
import io.millrace.flink.FlinkCluster;
import io.millrace.flink.FlinkCluster.Listed;
import io.millrace.flink.FlinkJob;
import io.millrace.flink.JobCode;
import io.millrace.job.JobKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A cluster to watch.
 *
 * @param naming says how the store knows a job, or that the job is to be left out. It is asked
 *     about once a second, and may change its answer
 * @param code by job id, for the jobs that Millrace itself has submitted
 */
public record Watched(
    FlinkCluster cluster,
    Function<Listed, Optional<JobKey>> naming,
    Function<String, Optional<JobCode>> code,
    Owner owner) {
  /** A cluster that someone else runs, whose jobs are known by its URL and their names. */
  public static Watched at(Endpoint endpoint) {
    return named(FlinkCluster.at(endpoint), endpoint.address().toString(), id -> Optional.empty());
  }

  /** A cluster whose jobs are known by a name for it and their own. */
  public static Watched named(
      FlinkCluster cluster, String name, Function<String, Optional<JobCode>> code) {
    return new Watched(
        cluster, job -> Optional.of(new JobKey(name, job.name())), code, Owner.UNKNOWN);
  }

  /**
   * The ids of the jobs that have not ended; empty when the cluster does not answer. Namesakes are
   * numbered by age, from this listing alone, so that every Millrace knows a job by the same key.
   */
  Optional<Map<JobKey, String>> jobs() {
    return cluster.jobs().map(this::keyed);
  }

  FlinkJob job(JobKey key, String id) {
    return cluster.job(id, code.apply(id)).autoscaledWhen(() -> owner.autoscales(key));
  }

  Map<JobKey, String> keyed(List<Listed> jobs) {
    Map<JobKey, String> ids = new LinkedHashMap<>();
    for (Listed job : jobs) {
      naming
          .apply(job)
          .ifPresent(
              name -> {
                JobKey key = name;
                for (int number = 2; ids.containsKey(key); number++) {
                  key = JobPattern.namesake(name, number);
                }
                ids.put(key, job.id());
              });
    }
    return ids;
  }
}
