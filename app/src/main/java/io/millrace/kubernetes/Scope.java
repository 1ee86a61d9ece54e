package io.millrace.kubernetes;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where on Kubernetes to look for jobs.
 *
 * @param kubeconfig without one, the usual file, or else the pod's service account
 * @param namespaces none stands for the context's own, as with {@code kubectl}
 * @param selector of labels, in Kubernetes' syntax; empty selects all
 */
public record Scope(
    Optional<Path> kubeconfig,
    Optional<String> context,
    List<String> namespaces,
    boolean allNamespaces,
    String selector) {}
