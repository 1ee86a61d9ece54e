/**
 * Packing controllers against each other, fixed D and the poster: simulated, then live on Flink.
 */
@NullMarked
package io.millrace.bench.compression;

import org.jspecify.annotations.NullMarked;
