/** Evaluates unkeyed windows whole, a batch of neighbours on each subtask. */
@NullMarked
package io.millrace.split.batch;

import org.jspecify.annotations.NullMarked;
