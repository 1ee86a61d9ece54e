package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.kubernetes.Lasting;
import io.millrace.kubernetes.RestAddress;
import io.millrace.kubernetes.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where on Kubernetes the jobs are: the keys of {@code kubernetes}, besides those of access. */
final class KubernetesOptions {
  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "A namespace to look in (default: the context's). May be repeated.")
  private List<String> namespaces = new ArrayList<>();

  @Option(names = "--all-namespaces", description = "Look in every namespace.")
  private boolean allNamespaces;

  @Option(
      names = "--selector",
      paramLabel = "LABELS",
      description = "Only the jobs with these labels, such as team=shop.")
  private String selector = "";

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "In place of kubectl's usual file, or of the pod's service account.")
  private @Nullable Path kubeconfig;

  @Option(names = "--context", paramLabel = "NAME", description = "The kubeconfig's context.")
  private @Nullable String context;

  @Option(
      names = "--rest-address",
      paramLabel = "TEMPLATE",
      description = "Where a FlinkDeployment's REST API is (default: ${DEFAULT-VALUE}).")
  private String restAddress = RestAddress.SERVICE;

  @Option(
      names = "--overrides",
      paramLabel = "none|print|record",
      description =
          "What to do so that a redeployment starts with the learned parallelism (default: none).")
  Lasting lasting = Lasting.NONE;

  /** Whether nothing was given that only Kubernetes has a use for. */
  boolean areUsual() {
    KubernetesOptions usual = new KubernetesOptions();
    return scope().equals(usual.scope())
        && restAddress.equals(usual.restAddress)
        && lasting == usual.lasting;
  }

  Scope scope() {
    if (allNamespaces && !namespaces.isEmpty()) {
      throw new BadInput("Give either --namespace or --all-namespaces.");
    }
    for (String name : namespaces) {
      if (!name.matches("[a-z0-9]([-a-z0-9]*[a-z0-9])?")) {
        throw new BadInput(
            "'" + name + "' is not the name of a namespace; give --namespace once for each.");
      }
    }
    return new Scope(
        Optional.ofNullable(kubeconfig),
        Optional.ofNullable(context),
        namespaces,
        allNamespaces,
        selector.strip());
  }

  RestAddress restAddress() {
    return new RestAddress(restAddress);
  }
}
