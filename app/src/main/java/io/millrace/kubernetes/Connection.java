package io.millrace.kubernetes;

import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.millrace.error.BadInput;
import java.nio.file.Path;
import java.util.Optional;

/** The way to the API server, and its refusals in words. */
final class Connection {
  private Connection() {}

  static KubernetesClient to(Scope scope) {
    Config config = config(scope);
    // Millrace tries again at its next poll. The client's own ten tries would hold up an error.
    config.setRequestRetryBackoffLimit(1);
    // Over HTTP/2, the JDK's client loses a refusal with which the server also ends the connection.
    config.setHttp2Disable(true);
    return new KubernetesClientBuilder().withConfig(config).build();
  }

  private static Config config(Scope scope) {
    Config config;
    try {
      config =
          scope.kubeconfig().isPresent()
              ? Config.fromKubeconfig(
                  scope.context().orElse(null), scope.kubeconfig().get().toFile())
              : Config.autoConfigure(scope.context().orElse(null));
    } catch (RuntimeException e) {
      // The parser's message would quote the file, which holds credentials.
      throw new BadInput(
          scope.kubeconfig().map(Path::toString).orElse("The kubeconfig")
              + " cannot be read; check it with 'kubectl config view'.");
    }
    // The client would pass over a context that it cannot find, and take the current one.
    Optional<String> context =
        Optional.ofNullable(config.getCurrentContext()).map(NamedContext::getName);
    if (scope.context().isPresent() && !scope.context().equals(context)) {
      throw new BadInput(
          "The kubeconfig has no context '%s'; 'kubectl config get-contexts' lists them."
              .formatted(scope.context().get()));
    } else if (context.isEmpty() && System.getenv("KUBERNETES_SERVICE_HOST") == null) {
      throw new BadInput(
          "No Kubernetes cluster is configured; give --kubeconfig or --context, or run in a pod.");
    }
    return config;
  }
}
