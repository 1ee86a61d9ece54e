package io.millrace.cli.options;

import static java.util.stream.Collectors.joining;

import io.millrace.flink.Endpoint;
import io.millrace.job.JobKey;
import io.millrace.kubernetes.Kubernetes;
import io.millrace.watch.Fleet;
import io.millrace.watch.Repeater;
import io.millrace.watch.Watched;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The clusters that URLs name and those that Kubernetes has, as both change. */
public final class Clusters implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(500);

  private final Optional<Kubernetes> kubernetes;
  private volatile Map<Endpoint, Watched> named = Map.of();

  Clusters(List<Endpoint> endpoints, Optional<Kubernetes> kubernetes) {
    this.kubernetes = kubernetes;
    name(endpoints);
  }

  public List<Watched> all() {
    Stream<Watched> found = kubernetes.stream().flatMap(it -> it.clusters().stream());
    return Stream.concat(named.values().stream(), found).toList();
  }

  /** Whether some come and go by themselves, so that it is no mistake if none answers. */
  public boolean areDiscovered() {
    return kubernetes.isPresent();
  }

  /** The jobs that Kubernetes had resources for, at the last {@link #all}. */
  public List<JobKey> deployed() {
    return kubernetes.map(Kubernetes::jobs).orElse(List.of());
  }

  /** Whether Kubernetes has no resource for a job that it would have one for. */
  public boolean isUndeployed(JobKey job) {
    return kubernetes.filter(it -> it.lacks(job)).isPresent();
  }

  /** Goes on with other endpoints. Those that stay are not disturbed. */
  public void name(List<Endpoint> endpoints) {
    Map<Endpoint, Watched> before = named;
    Map<Endpoint, Watched> next = new LinkedHashMap<>();
    endpoints.forEach(it -> next.put(it, before.containsKey(it) ? before.get(it) : Watched.at(it)));
    named = next;
  }

  /** Keeps a fleet to these clusters, until the result is closed. */
  public Repeater fill(Fleet fleet) {
    return new Repeater(
        "millrace-clusters",
        () -> {
          fleet.keepTo(all());
          return LOOK_EVERY;
        },
        () -> {});
  }

  @Override
  public void close() {
    kubernetes.ifPresent(Kubernetes::close);
  }

  @Override
  public String toString() {
    Stream<String> addresses = named.keySet().stream().map(it -> it.address().toString());
    return Stream.concat(addresses, kubernetes.stream().map(Kubernetes::where))
        .collect(joining(", "));
  }
}
