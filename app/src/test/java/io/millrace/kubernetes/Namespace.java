package io.millrace.kubernetes;

import static io.millrace.testbed.Patience.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * A namespace with the shipped manifests in it. The resources point at Flink clusters on loopback,
 * and get the status that the operator would give them.
 */
public final class Namespace {
  public static final String REST_ADDRESS = "http://127.0.0.1:{{port}}";
  public static final Path MANIFESTS = Path.of("../deploy");

  private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

  private final ApiServer server;
  private final String name;

  /** A FlinkDeployment or a FlinkSessionJob. */
  public final class Item {
    private final Kind kind;
    private final String item;

    private Item(Kind kind, String item) {
      this.kind = kind;
      this.item = item;
    }

    /** Merges some YAML into the resource, as a user would. */
    public Item edit(String yaml) {
      handle().patch(MERGE, json(yaml));
      return this;
    }

    /** Reports that the spec is carried out, and that a job runs. */
    public Item settle(Object jobId) {
      String status =
          """
          status:
            observedGeneration: %d
            lifecycleState: STABLE
            reconciliationStatus: {state: DEPLOYED}
            jobStatus: {state: RUNNING, jobId: "%s"}
          """;
      handle().subresource("status").patch(MERGE, json(status.formatted(generation(), jobId)));
      return this;
    }

    public long generation() {
      return handle().get().getMetadata().getGeneration();
    }

    /** Of {@code spec.flinkConfiguration}; null when it is not there. */
    public String setting(String key) {
      return handle().get().get("spec", "flinkConfiguration", key);
    }

    public void delete() {
      handle().delete();
    }

    private io.fabric8.kubernetes.client.dsl.Resource<GenericKubernetesResource> handle() {
      return server
          .admin()
          .genericKubernetesResources(kind.definition())
          .inNamespace(name)
          .withName(item);
    }
  }

  public Namespace(ApiServer server, String name) throws IOException {
    this.server = server;
    this.name = name;
    for (Kind kind : Kind.values()) {
      define(kind);
    }
    server.createNamespace(name);
    server.apply(MANIFESTS.resolve("millrace.yaml"), name);
  }

  /** With the rights of the shipped service account, once they hold. */
  public Path kubeconfig() throws IOException {
    eventually().until(() -> server.allows(name, "millrace", "list"));
    return server.kubeconfigOf(name, "millrace");
  }

  public void allowRecording() throws IOException {
    server.apply(MANIFESTS.resolve("record-overrides.yaml"), name);
    eventually().until(() -> server.allows(name, "millrace", "patch"));
  }

  public Item application(String item, String team, URI flink) {
    return create(Kind.DEPLOYMENT, item, team, clusterAt(flink) + ", job: {state: running}");
  }

  public Item sessionCluster(String item, String team, URI flink) {
    return create(Kind.DEPLOYMENT, item, team, clusterAt(flink));
  }

  public Item sessionJob(String item, String team, String cluster) {
    return create(
        Kind.SESSION_JOB, item, team, "deploymentName: " + cluster + ", job: {state: running}");
  }

  private static String clusterAt(URI flink) {
    return "flinkVersion: v2_2, flinkConfiguration: {rest.port: '%d', jobmanager: {scheduler: adaptive}}"
        .formatted(flink.getPort());
  }

  private Item create(Kind kind, String item, String team, String spec) {
    String yaml =
        """
        apiVersion: flink.apache.org/v1beta1
        kind: %s
        metadata: {name: %s, labels: {team: %s}}
        spec: {%s}
        """;
    GenericKubernetesResource resource =
        server
            .admin()
            .getKubernetesSerialization()
            .unmarshal(yaml.formatted(kind, item, team, spec), GenericKubernetesResource.class);
    server
        .admin()
        .genericKubernetesResources(kind.definition())
        .inNamespace(name)
        .resource(resource)
        .create();
    return new Item(kind, item);
  }

  private void define(Kind kind) {
    String definition =
        """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: %1$s.flink.apache.org}
        spec:
          group: flink.apache.org
          scope: Namespaced
          names: {plural: %1$s, kind: %2$s}
          versions:
            - name: v1beta1
              served: true
              storage: true
              subresources: {status: {}}
              schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
        """;
    server.admin().resource(definition.formatted(kind.plural(), kind)).serverSideApply();
    eventually()
        .ignoreExceptions()
        .until(() -> server.admin().genericKubernetesResources(kind.definition()).list() != null);
  }

  private String json(String yaml) {
    return server.admin().getKubernetesSerialization().unmarshal(yaml, JsonNode.class).toString();
  }
}
