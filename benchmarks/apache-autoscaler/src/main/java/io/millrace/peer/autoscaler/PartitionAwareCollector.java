package io.millrace.peer.autoscaler;

import java.util.Collection;
import org.apache.flink.api.common.JobID;
import org.apache.flink.autoscaler.JobAutoScalerContext;
import org.apache.flink.autoscaler.RestApiMetricsCollector;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.runtime.jobgraph.JobVertexID;

/**
 * The autoscaler counts a source's partitions by Kafka's and Pulsar's metric names only. This shows
 * it the load generator's under Kafka's, so that it knows as much as it would in production.
 */
final class PartitionAwareCollector
    extends RestApiMetricsCollector<JobID, JobAutoScalerContext<JobID>> {
  @Override
  protected Collection<String> queryAggregatedMetricNames(
      RestClusterClient<?> cluster, JobID job, JobVertexID vertex) {
    return super.queryAggregatedMetricNames(cluster, job, vertex).stream()
        .map(name -> name.replace(".partition.", ".KafkaSourceReader.topic.load.partition."))
        .toList();
  }
}
