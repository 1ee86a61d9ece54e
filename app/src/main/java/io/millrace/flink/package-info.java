/** A Flink cluster as an engine, over its REST API. */
@NullMarked
package io.millrace.flink;

import org.jspecify.annotations.NullMarked;
