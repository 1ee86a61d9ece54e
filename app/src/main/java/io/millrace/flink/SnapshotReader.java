package io.millrace.flink;

import static io.millrace.error.Futures.await;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.millrace.job.Cluster;
import io.millrace.job.Deployment;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Reads one running job into a {@link Snapshot}, with requests that grow with its vertices. */
final class SnapshotReader {
  /** A source's metrics appear late, and its partitions can change, but their listing is long. */
  private static final Duration RELIST = Duration.ofMinutes(1);

  /** Other operators have all their metrics once they have opened. */
  private static final Duration RELIST_OTHERS = Duration.ofMinutes(15);

  private static final Duration SETTLED = Duration.ofSeconds(15);

  private final FlinkCluster cluster;
  private final Rest rest;
  private final String id;
  private final String path;
  private final Optional<JobCode> code;
  private final BooleanSupplier autoscaled;
  private final ClusterSettings settings;
  private JsonNode checkpointConfig = MissingNode.getInstance();
  private final Map<OperatorId, SourceMetrics> sources = new HashMap<>();
  private final Map<OperatorId, ProbeMetrics> probes = new HashMap<>();
  private final Map<OperatorId, WindowMetrics> windows = new HashMap<>();
  private final Holdups holdups;
  private final Map<OperatorId, Instant> listedAt = new HashMap<>();
  private JvmMetrics jvms;
  private JsonNode plan = MissingNode.getInstance();
  private JobGraph graph = new JobGraph(List.of());
  private Instant runningSince = Instant.MIN;
  private Instant runSeenAt = Instant.MIN;

  /** A snapshot, and the state of the checkpoints that a rescale would depend on. */
  record Reading(Snapshot snapshot, CheckpointStats checkpoints) {}

  SnapshotReader(
      FlinkCluster cluster, String id, Optional<JobCode> code, BooleanSupplier autoscaled) {
    this.autoscaled = autoscaled;
    this.cluster = cluster;
    this.id = id;
    this.code = code;
    rest = cluster.rest();
    path = "/jobs/" + id;
    holdups = new Holdups(rest, path);
    jvms = new JvmMetrics(rest);
    CompletableFuture<JsonNode> version = rest.get("/config");
    CompletableFuture<JsonNode> config = rest.get("/jobmanager/config");
    settings = ClusterSettings.of(await(version).path("flink-version").asText(), await(config));
  }

  ClusterSettings settings() {
    return settings;
  }

  Reading read(JobDetails job, Instant at) {
    followRun(job, at);
    listMetrics(at);
    if (checkpointConfig.isMissingNode()) {
      checkpointConfig = rest.getNow(path + "/checkpoints/config");
    }
    CompletableFuture<JsonNode> checkpoints = rest.get(path + "/checkpoints");
    CompletableFuture<JsonNode> overview = rest.get("/overview");
    jvms = jvms.next();
    Map<OperatorId, CompletableFuture<VertexReading>> vertices = new HashMap<>();
    for (Operator operator : graph.operators()) {
      Optional<SourceMetrics> source = Optional.ofNullable(sources.get(operator.id()));
      ProbeMetrics probe = probes.getOrDefault(operator.id(), ProbeMetrics.NONE);
      WindowMetrics state = windows.getOrDefault(operator.id(), WindowMetrics.NONE);
      vertices.put(
          operator.id(), VertexReading.read(rest, vertex(operator), jvms, source, probe, state));
    }
    // Any other scheduler answers this with a server error.
    boolean adaptive = settings.adaptive() && !job.isBatch();
    JsonNode requirements =
        adaptive ? rest.getNow(path + "/resource-requirements") : MissingNode.getInstance();

    Map<OperatorId, OperatorSample> operators = new HashMap<>();
    long started = 0;
    for (Operator operator : graph.operators()) {
      VertexReading vertex = await(requireNonNull(vertices.get(operator.id())));
      JsonNode upperBound = requirements.path(operator.id().value()).at("/parallelism/upperBound");
      SourceMetrics source = sources.get(operator.id());
      int requested = upperBound.asInt(vertex.subtasks().size());
      operators.put(
          operator.id(), vertex.sample(requested, source == null ? 0 : source.partitions()));
      started = Math.max(started, vertex.startedMillis());
    }
    int slots =
        Parallelism.of(graph, it -> requireNonNull(operators.get(it)).subtasks().size())
            .slots(graph);
    CheckpointStats stats = new CheckpointStats(checkpointConfig, await(checkpoints));
    Snapshot snapshot =
        new Snapshot(
            at,
            deployment(job, adaptive, started),
            graph,
            operators,
            holdups.explain(stats, graph),
            offer(await(overview), slots));
    return new Reading(snapshot, stats);
  }

  /** What holds for a whole run is read once for each. */
  private void followRun(JobDetails job, Instant now) {
    if (!job.runningSince().equals(runningSince) || !job.plan().equals(plan)) {
      graph = job.graph(code.map(JobCode::nonParallel).orElse(Set.of()));
      plan = job.plan();
      jvms = new JvmMetrics(rest);
      runningSince = job.runningSince();
      runSeenAt = now;
    }
  }

  private void listMetrics(Instant now) {
    Map<Operator, CompletableFuture<JsonNode>> listings = new HashMap<>();
    graph.operators().stream()
        .filter(it -> needsListing(it, now))
        .forEach(it -> listings.put(it, rest.get(vertex(it) + "/subtasks/metrics")));
    listings.forEach(
        (operator, listing) -> {
          JsonNode names = await(listing);
          probes.put(operator.id(), ProbeMetrics.among(names));
          windows.put(operator.id(), WindowMetrics.among(names));
          if (operator.isSource()) {
            sources.put(operator.id(), SourceMetrics.among(names));
          }
          listedAt.put(operator.id(), names.isEmpty() ? Instant.MIN : now);
        });
  }

  private boolean needsListing(Operator operator, Instant now) {
    Instant last = listedAt.getOrDefault(operator.id(), Instant.MIN);
    SourceMetrics source = sources.get(operator.id());
    return (source != null && source.operator().isEmpty())
        || last.isBefore(runSeenAt.plus(SETTLED))
        || last.plus(operator.isSource() ? RELIST : RELIST_OTHERS).isBefore(now);
  }

  private Deployment deployment(JobDetails job, boolean adaptive, long startedMillis) {
    long pause = startedMillis - job.graphCreatedMillis();
    return new Deployment(
        id,
        job.submitted(),
        job.runningSince(),
        adaptive && pause >= 0 ? Optional.of(Duration.ofMillis(pause)) : Optional.empty(),
        code.flatMap(JobCode::bufferTimeout).orElse(settings.bufferTimeout()),
        settings.bufferBytes(),
        adaptive,
        settings.autoscaled() || autoscaled.getAsBoolean(),
        code.map(JobCode::fixed));
  }

  /** Slots stay with a job for a minute after it has shrunk, and show as taken meanwhile. */
  private Cluster offer(JsonNode overview, int held) {
    int slots =
        cluster.activeJobs() == 1
            ? overview.path("slots-total").asInt()
            : overview.path("slots-available").asInt() + held;
    return new Cluster(
        slots,
        overview.path("taskmanagers").asInt(),
        settings.elastic(),
        cluster.activeJobs() != 1);
  }

  private String vertex(Operator operator) {
    return path + "/vertices/" + operator.id();
  }
}
