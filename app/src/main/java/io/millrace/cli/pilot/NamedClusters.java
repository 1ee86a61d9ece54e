package io.millrace.cli.pilot;

import static java.util.stream.Collectors.joining;

import io.millrace.flink.Endpoint;
import io.millrace.watch.Fleet;
import io.millrace.watch.Watched;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The clusters that URLs or the configuration file name, kept in a fleet as the file changes. */
final class NamedClusters {
  private Map<Endpoint, Watched> clusters = Map.of();

  NamedClusters(List<Endpoint> endpoints) {
    clusters = watched(endpoints);
  }

  List<Watched> all() {
    return List.copyOf(clusters.values());
  }

  String addresses() {
    return clusters.keySet().stream().map(it -> it.address().toString()).collect(joining(", "));
  }

  /** Gives what brings a fleet to other endpoints. Those that stay are not disturbed. */
  Runnable change(List<Endpoint> endpoints, Fleet fleet) {
    Map<Endpoint, Watched> next = watched(endpoints);
    return () -> {
      clusters.values().stream().filter(it -> !next.containsValue(it)).forEach(fleet::remove);
      next.values().forEach(fleet::add);
      clusters = next;
    };
  }

  private Map<Endpoint, Watched> watched(List<Endpoint> endpoints) {
    Map<Endpoint, Watched> watched = new LinkedHashMap<>();
    endpoints.forEach(
        it -> watched.put(it, clusters.containsKey(it) ? clusters.get(it) : Watched.at(it)));
    return watched;
  }
}
