package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.flink.Endpoint;
import io.millrace.kubernetes.Kubernetes;
import io.millrace.watch.Narrator;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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

  @Option(
      names = "--kubernetes",
      description = "Find the jobs of the Flink Kubernetes Operator, and follow them.")
  private boolean kubernetes;

  @Mixin private KubernetesOptions scope = new KubernetesOptions();

  /** The clusters that the command line or else the file names, of which there must be one. */
  public Clusters open(Settings settings, Narrator narrator) {
    return new Clusters(endpoints(settings), discovery(settings, narrator));
  }

  /**
   * The same for a brake, which must also work while Kubernetes cannot be asked.
   *
   * @param otherwise the clusters to go by where none is named
   */
  public Clusters openWhatItCan(Settings settings, Narrator narrator, List<URI> otherwise) {
    List<Endpoint> endpoints = endpoints(settings, otherwise);
    try {
      return new Clusters(endpoints, discovery(settings, narrator));
    } catch (BadInput e) {
      narrator.noted(Failure.lineOf(e) + ". Jobs on Kubernetes are left to a running Millrace.");
      return new Clusters(endpoints, Optional.empty());
    }
  }

  /** Those of {@link #open} that have a URL. */
  public List<Endpoint> endpoints(Settings settings) {
    List<Endpoint> endpoints = endpoints(settings, List.of());
    if (endpoints.isEmpty() && !discovers(settings)) {
      throw new BadInput(
          "Name a cluster: give a URL such as http://localhost:8081, --kubernetes, or --config with"
              + " 'clusters'.");
    }
    return endpoints;
  }

  private Optional<Kubernetes> discovery(Settings settings, Narrator narrator) {
    return discovers(settings) ? Optional.of(settings.kubernetes(narrator)) : Optional.empty();
  }

  private List<Endpoint> endpoints(Settings settings, List<URI> otherwise) {
    if (!discovers(settings) && !scope.areUsual()) {
      throw new BadInput("Options such as --namespace and --overrides need --kubernetes.");
    }
    List<URI> named =
        isNamedHere()
            ? urls.stream().map(Endpoint::parse).distinct().toList()
            : settings.clusters();
    if (access.credentials().isPresent() && named.size() + (discovers(settings) ? 1 : 0) != 1) {
      throw new BadInput(
          "Credentials on the command line are for one URL, or for --kubernetes; give each cluster"
              + " its own under 'clusters' in --config.");
    }
    return (named.isEmpty() && !discovers(settings) ? otherwise : named)
        .stream().map(it -> settings.endpoint(it).checked()).toList();
  }

  private boolean discovers(Settings settings) {
    return isNamedHere() ? kubernetes : settings.namesKubernetes();
  }

  private boolean isNamedHere() {
    return kubernetes || !urls.isEmpty();
  }
}
