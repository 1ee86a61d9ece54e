/** Keyed windows that give Flink's results for a fraction of the work. Start at {@code Windows}. */
@NullMarked
package io.millrace.window;

import org.jspecify.annotations.NullMarked;
