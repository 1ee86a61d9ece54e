package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.flink.Endpoint;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The clusters of every command that talks to running ones. */
public final class ClusterOptions {
  @Parameters(
      paramLabel = "URL",
      arity = "0..*",
      description =
          "A JobManager's REST address, such as http://localhost:8081 (default: the clusters of"
              + " --config).")
  private List<String> urls = new ArrayList<>();

  @Mixin private AccessOptions access = new AccessOptions();

  /** The clusters that the command line or else the file names, of which there must be one. */
  public List<Endpoint> endpoints(Settings settings) {
    List<Endpoint> endpoints = endpoints(settings, List.of());
    if (endpoints.isEmpty()) {
      throw new BadInput(
          "Name a cluster: give a URL such as http://localhost:8081, or --config with 'clusters'.");
    }
    return endpoints;
  }

  /** The same, but with others to go by where none is named. */
  public List<Endpoint> endpoints(Settings settings, List<URI> otherwise) {
    List<URI> named =
        urls.isEmpty()
            ? settings.clusters()
            : urls.stream().map(Endpoint::parse).distinct().toList();
    if (access.credentials().isPresent() && named.size() != 1) {
      throw new BadInput(
          "Credentials on the command line are for one URL; give each cluster its own under"
              + " 'clusters' in --config.");
    }
    return (named.isEmpty() ? otherwise : named)
        .stream().map(it -> settings.endpoint(it).checked()).toList();
  }
}
