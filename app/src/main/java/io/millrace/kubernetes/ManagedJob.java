package io.millrace.kubernetes;

import io.millrace.job.JobKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A job that the operator runs.
 *
 * @param cluster the FlinkDeployment that it runs on, which for an application is the same resource
 */
record ManagedJob(JobKey key, Resource resource, Resource cluster) {
  /** An application's cluster runs one job, whose new id the status shows only later. */
  boolean is(String jobId) {
    return resource.kind() == Kind.DEPLOYMENT || resource.jobId().equals(Optional.of(jobId));
  }

  /** A session job inherits the settings of its cluster. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(cluster.settings());
    settings.putAll(resource.settings());
    return settings;
  }
}
