/** Measures windows against Flink's DataStream and SQL windows, Hazelcast Jet and the poster. */
@NullMarked
package io.millrace.bench.windows;

import org.jspecify.annotations.NullMarked;
