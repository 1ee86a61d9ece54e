/** Keeps each key's windows in Flink's keyed state, in a versioned form, under any backend. */
@NullMarked
package io.millrace.window.state;

import org.jspecify.annotations.NullMarked;
