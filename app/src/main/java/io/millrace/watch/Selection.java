package io.millrace.watch;

import io.millrace.flink.FlinkCluster.Listed;
import java.util.List;

/** The jobs to watch, by name or id. None means all. */
public record Selection(List<String> jobs) {
  public static final Selection ALL = new Selection(List.of());

  public boolean includes(Listed job) {
    return jobs.isEmpty() || jobs.contains(job.name()) || jobs.contains(job.id());
  }
}
