/** Finds frequent keys, and aggregates their windows in parts. */
@NullMarked
package io.millrace.split.hot;

import org.jspecify.annotations.NullMarked;
