package io.millrace.watch;

import io.millrace.job.JobKey;
import java.util.List;
import java.util.Map;

/** The jobs that {@code --job} names, each by a {@link JobPattern} or an id. None means all. */
public record Selection(List<String> jobs) {
  public static final Selection ALL = new Selection(List.of());

  public boolean includes(JobKey job, String id) {
    return jobs.isEmpty()
        || jobs.contains(id)
        || jobs.stream().anyMatch(it -> new JobPattern(it).matches(job));
  }

  /** Refuses a name that stands for none of some jobs, which are given with their ids. */
  public void check(Map<JobKey, String> known) {
    for (String name : jobs) {
      Selection one = new Selection(List.of(name));
      if (known.entrySet().stream().noneMatch(it -> one.includes(it.getKey(), it.getValue()))) {
        throw Names.unknown("job", name, known.keySet().stream().map(JobKey::name));
      }
    }
  }
}
