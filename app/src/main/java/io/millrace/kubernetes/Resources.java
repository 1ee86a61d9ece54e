package io.millrace.kubernetes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The operator's resources within a scope, kept up to date by watches. While the API server is out
 * of reach, they stay as they were last seen.
 */
final class Resources implements AutoCloseable {
  private static final Duration RENEWAL = Duration.ofSeconds(5);

  private final KubernetesClient client;
  private final Scope scope;
  private final List<Feed> selected = new ArrayList<>();

  /** A session cluster need not have the labels of its jobs. */
  private final List<Feed> clusters = new ArrayList<>();

  private long watchedAtNanos = System.nanoTime();

  private Resources(KubernetesClient client, Scope scope) {
    this.client = client;
    this.scope = scope;
  }

  /** Returns once all that is in the scope has been listed. */
  static Resources in(Scope scope) {
    Resources resources = new Resources(Connection.to(scope), scope);
    try {
      resources.follow();
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
    return resources;
  }

  /** Those that are not being stopped, and whose cluster exists. */
  List<ManagedJob> jobs() {
    Map<JobKey, Resource> deployments = deployments();
    List<ManagedJob> jobs = new ArrayList<>();
    for (Resource resource : read(selected)) {
      Resource cluster = deployments.get(resource.cluster());
      if (cluster != null && resource.hasJob() && !resource.isStopping()) {
        jobs.add(new ManagedJob(keyOf(resource, deployments), resource, cluster));
      }
    }
    return jobs;
  }

  /** The session jobs whose cluster does not exist. */
  List<Resource> orphans() {
    Set<JobKey> deployments = deployments().keySet();
    return read(selected).stream()
        .filter(it -> it.kind() == Kind.SESSION_JOB && !deployments.contains(it.cluster()))
        .toList();
  }

  /** Whether the API server has not answered for a while. A watch is also renewed now and then. */
  boolean areStale() {
    if (selected.stream().allMatch(Feed::isLive)) {
      watchedAtNanos = System.nanoTime();
    }
    return System.nanoTime() - watchedAtNanos > RENEWAL.toNanos();
  }

  /** Under a selector, a job that is not seen may only have other labels. */
  boolean lacks(JobKey job) {
    boolean looked =
        namespaces().stream()
            .anyMatch(it -> it.map(job.cluster()::equals).orElse(!job.cluster().contains("://")));
    return looked
        && scope.selector().isEmpty()
        && jobs().stream().noneMatch(it -> it.key().equals(job));
  }

  /** As in "the namespace shop". */
  String where() {
    String names = namespaces().stream().flatMap(Optional::stream).collect(joining(", "));
    return (names.isEmpty() ? "all namespaces" : "the namespace " + names)
        + (scope.selector().isEmpty() ? "" : " with the labels " + scope.selector());
  }

  /**
   * Applies a merge patch to exactly this version of a resource.
   *
   * @return false if it has been edited or deleted since
   */
  boolean patch(Resource resource, ObjectNode patch) {
    ObjectNode guarded = patch.deepCopy();
    guarded.putObject("metadata").put("resourceVersion", resource.version());
    // Without an item, the client would first ask for the resource, which takes another right.
    GenericKubernetesResource item = new GenericKubernetesResource();
    item.setMetadata(new ObjectMetaBuilder().withName(resource.name()).build());
    try {
      client
          .genericKubernetesResources(resource.kind().definition())
          .inNamespace(resource.namespace())
          .resource(item)
          .patch(
              new PatchContext.Builder()
                  .withPatchType(PatchType.JSON_MERGE)
                  .withFieldManager("millrace")
                  .build(),
              guarded.toString());
      return true;
    } catch (KubernetesClientException e) {
      return switch (e.getCode()) {
        case HttpURLConnection.HTTP_CONFLICT, HttpURLConnection.HTTP_NOT_FOUND -> false;
        default ->
            throw new Failure(
                explain(
                    e,
                    "patch " + resource.kind().plural() + " in " + resource.namespace(),
                    "apply deploy/record-overrides.yaml there"),
                e);
      };
    }
  }

  @Override
  public void close() {
    client.close();
  }

  private Map<JobKey, Resource> deployments() {
    Map<JobKey, Resource> deployments = new HashMap<>();
    read(clusters).forEach(it -> deployments.put(it.key(), it));
    return deployments;
  }

  /** An application keeps a name that a session job has too. */
  private static JobKey keyOf(Resource job, Map<JobKey, Resource> deployments) {
    Resource namesake = deployments.get(job.key());
    return job.kind() == Kind.SESSION_JOB && namesake != null && namesake.hasJob()
        ? new JobKey(job.namespace(), job.name() + " (session job)")
        : job.key();
  }

  private void follow() {
    for (Optional<String> namespace : namespaces()) {
      Feed deployments = feed(Kind.DEPLOYMENT, namespace, scope.selector());
      selected.add(deployments);
      selected.add(feed(Kind.SESSION_JOB, namespace, scope.selector()));
      clusters.add(scope.selector().isEmpty() ? deployments : feed(Kind.DEPLOYMENT, namespace, ""));
    }
  }

  /** An empty one stands for all. */
  private List<Optional<String>> namespaces() {
    if (scope.allNamespaces()) {
      return List.of(Optional.empty());
    } else if (scope.namespaces().isEmpty()) {
      return List.of(Optional.ofNullable(client.getNamespace()).or(() -> Optional.of("default")));
    }
    return scope.namespaces().stream().distinct().map(Optional::of).toList();
  }

  private Feed feed(Kind kind, Optional<String> namespace, String selector) {
    var all = client.genericKubernetesResources(kind.definition());
    var within = namespace.isPresent() ? all.inNamespace(namespace.get()) : all.inAnyNamespace();
    SharedIndexInformer<GenericKubernetesResource> informer =
        (selector.isEmpty() ? within : within.withLabelSelector(selector))
            .runnableInformer(0)
            .exceptionHandler((started, error) -> started);
    try {
      informer.run();
    } catch (KubernetesClientException e) {
      String attempt =
          "list and watch " + kind.plural() + " in " + namespace.orElse("all namespaces");
      String right =
          namespace.isPresent()
              ? "check the namespace, or bind a role there"
              : "bind a ClusterRole";
      throw new BadInput(explain(e, attempt, right), e);
    }
    return new Feed(kind, informer, client.getKubernetesSerialization());
  }

  private String explain(KubernetesClientException error, String attempt, String ifForbidden) {
    String cause =
        switch (error.getCode()) {
          case HttpURLConnection.HTTP_UNAUTHORIZED ->
              "its credentials are not accepted; renew them";
          case HttpURLConnection.HTTP_FORBIDDEN -> "it is not allowed to; " + ifForbidden;
          case HttpURLConnection.HTTP_NOT_FOUND ->
              "there are no such resources; install the Flink Kubernetes Operator";
          default ->
              error.getStatus() != null
                  ? error.getStatus().getMessage()
                  : "%s does not answer (%s); check the kubeconfig"
                      .formatted(client.getMasterUrl(), Failure.rootOf(error));
        };
    return "Millrace cannot " + attempt + ": " + cause + ".";
  }

  private static List<Resource> read(List<Feed> feeds) {
    return feeds.stream().flatMap(feed -> feed.resources().stream()).toList();
  }
}
