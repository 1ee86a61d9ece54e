/** Spreads over many subtasks the work that Flink leaves to one. {@code Splits} is the way in. */
@NullMarked
package io.millrace.split;

import org.jspecify.annotations.NullMarked;
