/** Runs aggregate functions on flat arrays of accumulators, of objects or of primitives. */
@NullMarked
package io.millrace.window.fold;

import org.jspecify.annotations.NullMarked;
