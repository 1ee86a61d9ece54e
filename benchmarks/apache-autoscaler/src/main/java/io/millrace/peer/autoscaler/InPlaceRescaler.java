package io.millrace.peer.autoscaler;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.autoscaler.JobAutoScalerContext;
import org.apache.flink.autoscaler.realizer.ScalingRealizer;
import org.apache.flink.autoscaler.tuning.ConfigChanges;
import org.apache.flink.runtime.jobgraph.JobResourceRequirements;
import org.apache.flink.runtime.jobgraph.JobVertexID;

/** Hands the autoscaler's decisions to the adaptive scheduler, each one once. */
final class InPlaceRescaler implements ScalingRealizer<JobID, JobAutoScalerContext<JobID>> {
  private final Map<JobID, Map<String, String>> applied = new HashMap<>();

  @Override
  public void realizeParallelismOverrides(
      JobAutoScalerContext<JobID> job, Map<String, String> parallelisms) throws Exception {
    if (parallelisms.equals(applied.get(job.getJobKey()))) {
      return;
    }
    JobResourceRequirements.Builder wanted = JobResourceRequirements.newBuilder();
    parallelisms.forEach(
        (vertex, parallelism) ->
            wanted.setParallelismForJobVertex(
                JobVertexID.fromHexString(vertex), 1, Integer.parseInt(parallelism)));
    job.getRestClusterClient().updateJobResourceRequirements(job.getJobKey(), wanted.build()).get();
    applied.put(job.getJobKey(), parallelisms);
  }

  @Override
  public void realizeConfigOverrides(JobAutoScalerContext<JobID> job, ConfigChanges changes) {
    throw new UnsupportedOperationException("Memory cannot be tuned in place; leave it off.");
  }
}
