/**
 * Finds the jobs of the Flink Kubernetes Operator, and records their parallelism in its resources.
 */
@NullMarked
package io.millrace.kubernetes;

import org.jspecify.annotations.NullMarked;
