/** Aggregates records by key and pane before the shuffle, so that fewer have to cross it. */
@NullMarked
package io.millrace.window.combine;

import org.jspecify.annotations.NullMarked;
