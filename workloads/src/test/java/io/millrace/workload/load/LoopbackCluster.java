package io.millrace.workload.load;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobResourceRequirements;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** A MiniCluster that rescales at once and refreshes its metrics often. */
final class LoopbackCluster {
  private static final String ADAPTIVE = "jobmanager.adaptive-scheduler.";

  final MiniCluster flink;
  final RestClusterClient<String> client;
  private final URI address;

  LoopbackCluster() throws Exception {
    Configuration settings =
        Configuration.fromMap(
            Map.of(
                "jobmanager.scheduler",
                "adaptive",
                ADAPTIVE + "executing.cooldown-after-rescaling",
                "0s",
                ADAPTIVE + "executing.resource-stabilization-timeout",
                "0s",
                "metrics.fetcher.update-interval",
                "100ms",
                "web.refresh-interval",
                "100ms",
                "rest.address",
                "127.0.0.1",
                "rest.bind-address",
                "127.0.0.1",
                "rest.bind-port",
                "0"));
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(8)
                .build());
    flink.start();
    address = flink.getRestAddress().get();
    client = new RestClusterClient<>(settings.set(RestOptions.PORT, address.getPort()), "test");
  }

  JobID submit(JobGraph job) {
    return flink.submitJob(job).join().getJobID();
  }

  void rescale(JobGraph job, int parallelism) {
    JobResourceRequirements.Builder wanted = JobResourceRequirements.newBuilder();
    job.getVertices()
        .forEach(each -> wanted.setParallelismForJobVertex(each.getID(), 1, parallelism));
    client.updateJobResourceRequirements(job.getJobID(), wanted.build()).join();
  }

  /** A resource under the job's first vertex. */
  JsonNode ofSource(JobGraph job, String path) throws IOException {
    String source = job.getVerticesSortedTopologicallyFromSources().get(0).getID().toString();
    URI resource = address.resolve("/jobs/" + job.getJobID() + "/vertices/" + source + path);
    return new ObjectMapper().readTree(resource.toURL());
  }

  void stop() throws Exception {
    client.close();
    flink.close();
  }
}
