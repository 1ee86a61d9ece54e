package io.millrace.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.IdentityHashMap;
import java.util.List;

/** The resources of one watch. They are asked for often, so each version is read only once. */
final class Feed {
  private final Kind kind;
  private final SharedIndexInformer<GenericKubernetesResource> informer;
  private final KubernetesSerialization serialization;
  private IdentityHashMap<GenericKubernetesResource, Resource> read = new IdentityHashMap<>();

  Feed(
      Kind kind,
      SharedIndexInformer<GenericKubernetesResource> informer,
      KubernetesSerialization serialization) {
    this.kind = kind;
    this.informer = informer;
    this.serialization = serialization;
  }

  boolean isLive() {
    return informer.isWatching();
  }

  synchronized List<Resource> resources() {
    IdentityHashMap<GenericKubernetesResource, Resource> now = new IdentityHashMap<>();
    for (GenericKubernetesResource item : informer.getStore().list()) {
      now.put(
          item,
          read.computeIfAbsent(
              item, it -> new Resource(kind, serialization.convertValue(it, JsonNode.class))));
    }
    read = now;
    return List.copyOf(now.values());
  }
}
