package io.millrace.kubernetes;

import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.Locale;

/** The operator's custom resources. */
enum Kind {
  DEPLOYMENT("FlinkDeployment"),
  SESSION_JOB("FlinkSessionJob");

  static final String GROUP = "flink.apache.org";

  private final String title;

  Kind(String title) {
    this.title = title;
  }

  /** As {@code kubectl} and a role name it. */
  String plural() {
    return title.toLowerCase(Locale.ROOT) + "s";
  }

  ResourceDefinitionContext definition() {
    return new ResourceDefinitionContext.Builder()
        .withGroup(GROUP)
        .withVersion("v1beta1")
        .withKind(title)
        .withPlural(plural())
        .withNamespaced(true)
        .build();
  }

  @Override
  public String toString() {
    return title;
  }
}
