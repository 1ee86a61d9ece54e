/** Runs Apache's flink-autoscaler, unchanged, as a peer in benchmarks. */
@NullMarked
package io.millrace.peer.autoscaler;

import org.jspecify.annotations.NullMarked;
