/** Cuts time into panes, and aggregates windows from them in amortised constant time. */
@NullMarked
package io.millrace.window.pane;

import org.jspecify.annotations.NullMarked;
