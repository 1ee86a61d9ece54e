package io.millrace.kubernetes;

import io.millrace.error.BadInput;
import io.millrace.flink.Endpoint;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * How a FlinkDeployment's REST API is reached. Only the user's template names a host: a resource
 * fills in what Kubernetes has validated, or a number, and so cannot draw credentials elsewhere.
 */
public record RestAddress(String template) {
  /** The service that Flink creates, as a pod sees it. */
  public static final String SERVICE = "{{scheme}}://{{name}}-rest.{{namespace}}.svc:{{port}}";

  private static final Pattern FIELD = Pattern.compile("\\{\\{(.*?)}}");

  String of(Resource cluster) {
    Map<String, String> settings = cluster.settings();
    boolean tls =
        Boolean.parseBoolean(
            settings.getOrDefault(
                "security.ssl.rest.enabled", settings.get("security.ssl.enabled")));
    String set = settings.getOrDefault("rest.port", "");
    String port = set.matches("\\d{1,5}") ? set : "8081";
    return fill(cluster.name(), cluster.namespace(), port, tls ? "https" : "http");
  }

  /**
   * What the template makes of a sample deployment, so that a mistake shows before any is found.
   */
  public URI example() {
    return Endpoint.parse(fill("orders", "default", "8081", "https"));
  }

  private String fill(String name, String namespace, String port, String scheme) {
    Map<String, String> fields =
        Map.of("name", name, "namespace", namespace, "port", port, "scheme", scheme);
    return FIELD
        .matcher(template)
        .replaceAll(
            match -> {
              String value = fields.get(match.group(1).strip());
              if (value == null) {
                throw new BadInput(
                    "A REST address has no field %s; use {{name}}, {{namespace}}, {{port}} or {{scheme}}."
                        .formatted(match.group()));
              }
              return value;
            });
  }
}
