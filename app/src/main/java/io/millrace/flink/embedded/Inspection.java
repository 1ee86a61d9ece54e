package io.millrace.flink.embedded;

import io.millrace.error.Secrets;
import io.millrace.flink.JobCode;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.runtime.OperatorIDPair;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.graph.StreamNode;

/** Reads from a job's own graph what its code says of each operator, before chaining hides it. */
final class Inspection {
  private Inspection() {}

  static Submitted outline(JobGraph chains) {
    List<Operator> operators = new ArrayList<>();
    Map<OperatorId, Integer> subtasks = new HashMap<>();
    for (JobVertex vertex : chains.getVerticesSortedTopologicallyFromSources()) {
      String name = Secrets.masked(vertex.getName());
      String slotGroup = vertex.getSlotSharingGroup().getSlotSharingGroupId().toString();
      operators.add(new Operator(idOf(vertex), name, 1, slotGroup, List.of(), Set.of()));
      subtasks.put(idOf(vertex), Math.max(1, vertex.getParallelism()));
    }
    return new Submitted(
        Secrets.masked(chains.getName()),
        new io.millrace.job.JobGraph(operators),
        new Parallelism(subtasks));
  }

  static JobCode of(StreamGraph operators, JobGraph chains) {
    Map<OperatorID, StreamNode> nodes = new HashMap<>();
    new StreamGraphHasherV2()
        .traverseStreamGraphAndGenerateHashes(operators)
        .forEach((node, hash) -> nodes.put(new OperatorID(hash), operators.getStreamNode(node)));

    Set<OperatorId> fixed = new HashSet<>();
    Set<OperatorId> nonParallel = new HashSet<>();
    for (JobVertex vertex : chains.getVertices()) {
      OperatorId id = idOf(vertex);
      if (vertex.isParallelismConfigured()) {
        fixed.add(id);
      }
      for (OperatorIDPair pair : vertex.getOperatorIDs()) {
        StreamNode node = nodes.get(pair.getGeneratedOperatorID());

        if (node != null && node.getMaxParallelism() == 1) {
          nonParallel.add(id);
        }
      }
    }
    Optional<Duration> bufferTimeout =
        operators.getStreamNodes().stream()
            .filter(node -> !node.getOutEdges().isEmpty())
            .map(StreamNode::getBufferTimeout)
            .filter(millis -> millis >= 0)
            .max(Long::compare)
            .map(Duration::ofMillis);
    return new JobCode(fixed, nonParallel, bufferTimeout);
  }

  static OperatorId idOf(JobVertex vertex) {
    return new OperatorId(vertex.getID().toHexString());
  }
}
